import { useEffect } from "preact/hooks";
import { linkValue, reading } from "../app/address";
import { FocusPicker } from "../playground/CoreTests";
import { chosenDomains } from "../playground/choices";
import { currentRun } from "../playground/current";
import { Stage } from "../playground/Stage";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { WorldPanel } from "../world/WorldPanel";
import { editCopy, selected, show } from "./actions";
import { attempt } from "./FileDrop";
import { fileNamed, files, linkedKey } from "./files";
import { LogCard } from "./LogCard";
import { ModelCards } from "./ModelCard";
import { ResultsCards } from "./ResultsCard";
import type { UserFile } from "./types";
import { Verdict } from "./Verdict";
import { Welcome } from "./Welcome";
import { WorldCard } from "./WorldCard";
import "./data.css";

const KIND_WORDS = { pomdp: "World", log: "Log", model: "Model", experiment: "Experiment", results: "Results" };
/** No file has this name, so selecting it shows the ways to add one. */
const NO_FILE = "";

function FileList({ shown }: { shown?: UserFile }) {
  const choose = (file: UserFile) => {
    if (file === runningFile()) selected.value = undefined;
    else attempt(() => show(file));
  };
  return (
    <nav class="card stack file-list" aria-label="Your files">
      <h2 class="eyebrow">Your files</h2>
      <ul>
        {files.value.map((file) => (
          <li key={file.name}>
            <button type="button" aria-current={file === shown} onClick={() => choose(file)}>
              <span>{file.name}</span> <span class="hint">{KIND_WORDS[file.kind]}</span>
            </button>
          </li>
        ))}
      </ul>
      <Button icon="plus" pressed={!shown} onClick={() => (selected.value = NO_FILE)}>
        Add
      </Button>
      <p class="hint">They stay in this browser until you remove them.</p>
    </nav>
  );
}

/** The file that the address runs. A world inside the link may have a file's name and differ from it. */
function runningFile(): UserFile | undefined {
  const file = fileNamed(chosenDomains()[0]);
  const linked = file && linkValue(linkedKey(file.name));
  return file?.usable && (!linked || linked === file.packed) ? file : undefined;
}

function LinkedWorld() {
  const [domain] = chosenDomains();
  if (!domain || !linkValue(linkedKey(domain)) || runningFile()) return null;
  return (
    <div class="notice row apart">
      The world “{domain}” came inside the link.
      <Button onClick={() => attempt(() => editCopy(domain))}>Keep and edit it</Button>
    </div>
  );
}

export function YourData() {
  const run = currentRun.value;
  useEffect(() => () => (selected.value = undefined), []);
  const shown = selected.value === undefined ? runningFile() : fileNamed(selected.value);
  useEffect(() => () => scrollTo(0, 0), [shown?.name]);
  const running = shown?.usable && shown.name === chosenDomains()[0];
  const focus = running ? run?.focus.value : undefined;
  const refusal = reading.value?.refusal;
  return (
    <>
      <h1 class="visually-hidden">Your data</h1>
      {!running && refusal && <Notice problem>{refusal}</Notice>}
      {!shown && <LinkedWorld />}
      <div class="your-data">
        {files.value.length > 0 && <FileList shown={shown} />}
        {!shown && <Welcome />}
        {shown?.kind === "pomdp" && <WorldCard key={shown.name} file={shown} />}
        {shown?.kind === "log" && <LogCard key={shown.name} file={shown} focus={focus} />}
        {shown?.kind === "model" && <ModelCards key={shown.name} file={shown} />}
        {shown?.kind === "results" && <ResultsCards key={shown.name} file={shown} />}
        {running && (
          <div class="outcome">
            {run && focus && shown.kind === "log" && <FocusPicker run={run} focus={focus} />}
            {focus && <Verdict focus={focus} />}
            <Stage run={run} />
            {run && focus && shown.kind === "pomdp" && (
              <>
                <FocusPicker run={run} focus={focus} />
                <WorldPanel focus={focus} />
              </>
            )}
          </div>
        )}
      </div>
    </>
  );
}
