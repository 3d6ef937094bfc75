// What the user's files add to the Share and Export menus.
import { address, linkValue } from "../app/address";
import { domainFacts } from "../engine/facts";
import { withWorker } from "../engine/pool";
import type { Run } from "../run/Run";
import { Button } from "../ui/Button";
import { download } from "../ui/download";
import { Notice } from "../ui/Notice";
import { editCopy } from "./actions";
import { attempt } from "./FileDrop";
import { fileNamed, filesLeftOut } from "./files";
import { isRunning, shownFile } from "./shown";
import { SaveModel } from "./TakeModel";

/** The file on screen, if it has no part in the address's experiment. */
function fileOutsideLink() {
  const file = linkValue("view") === "data" ? shownFile() : undefined;
  return file && !isRunning(file) ? file : undefined;
}

async function saveExperiment(): Promise<void> {
  const file = await withWorker((worker) => worker.call("writeExperiment", address.value, filesLeftOut(address.value)));
  download("experiment.json", file, "application/json");
}

function SaveExperiment() {
  return (
    <Button
      icon="download"
      title="The settings and your files, for this page or for psr run"
      onClick={() => attempt(saveExperiment)}
    >
      Experiment file
    </Button>
  );
}

export function ShareFiles() {
  const outside = fileOutsideLink();
  if (outside) return <Notice>The link does not hold “{outside.name}”. To share that, save it under Export.</Notice>;
  const names = filesLeftOut(address.value).map(({ name }) => `“${name}”`);
  if (names.length === 0) return null;
  return (
    <Notice>
      <div class="stack">
        <p>The link does not hold {names.join(" or ")}. An experiment file does, with the settings.</p>
        <SaveExperiment />
      </div>
    </Notice>
  );
}

export function ExportShownFile() {
  const file = fileOutsideLink();
  if (!file) return null;
  return (
    <>
      <h3>Files</h3>
      <div class="row">
        <Button icon="download" onClick={() => download(file.name, file.draft ?? file.content)}>
          {file.kind === "model" ? "Learned model" : "This file"}
        </Button>
        <p class="hint">{file.name}</p>
      </div>
    </>
  );
}

export function ExportFiles({ run }: { run: Run }) {
  const focus = run.focus.value;
  if (!focus) return null;
  const { domain } = focus.combination;
  const isFile = fileNamed(domain) !== undefined;
  return (
    <>
      <h3>Files</h3>
      <div class="row">
        <SaveModel run={run} focus={focus} />
      </div>
      <div class="row">
        <SaveExperiment />
        {!isFile && domainFacts(domain)?.states && (
          <Button onClick={() => attempt(() => editCopy(domain))}>Edit this world as .POMDP</Button>
        )}
      </div>
    </>
  );
}
