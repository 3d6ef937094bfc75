import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { CodeBox } from "../../panels/code/lazyParts";
import { FocusPicker } from "../../panels/run/CoreTests";
import { RunPanel } from "../../panels/run/RunPanel";
import { UnusedSteps } from "../../panels/run/UnusedSteps";
import { WorldPanel } from "../../panels/world/WorldPanel";
import { checkedLink } from "../../state/address";
import { show } from "../../state/files/actions";
import { fileProblems, files } from "../../state/files/files";
import { STORAGE_CAVEAT } from "../../state/files/persistence";
import { runFileAction } from "../../state/files/runFileAction";
import {
  NO_FILE,
  rememberedSelection,
  selected,
  shownFile,
  shownLinkedWorld,
  shownSample,
  showsAnalysis,
  showsRun,
} from "../../state/files/shown";
import type { UserFile } from "../../state/files/types";
import { currentRun } from "../../state/runs/current";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { AddFile } from "./AddFile";
import { LogCard, SampleLogCard } from "./LogCard";
import { LogResults } from "./LogResults";
import { ModelCards } from "./ModelCard";
import { ResultsCards } from "./ResultsCard";
import { LinkedWorldCard, WorldCard } from "./WorldCard";
import "./data.css";

const KIND_WORDS = { pomdp: "World", log: "Log", model: "Model", experiment: "Experiment", results: "Results" };

function FileList({ shown, adding }: { shown?: UserFile; adding: boolean }) {
  return (
    <nav class="card stack file-list" aria-label="Your files">
      <h2 class="eyebrow">Your files</h2>
      <ul>
        {files.value.map((file) => (
          <li key={file.id}>
            <button type="button" aria-current={file === shown} onClick={() => runFileAction(() => show(file))}>
              <span>{file.name}</span> <span class="hint">{KIND_WORDS[file.kind]}</span>
            </button>
          </li>
        ))}
      </ul>
      <Button icon="plus" pressed={adding} onClick={() => (selected.value = NO_FILE)}>
        Add
      </Button>
      {files.value.length > 0 && <p class="hint">{STORAGE_CAVEAT}</p>}
    </nav>
  );
}

/** Back and Forward show what was shown before. Other views leave the selected file, for whatever the address runs. */
function useSelection(): void {
  useEffect(() => {
    const recall = () => (selected.value = rememberedSelection());
    selected.value ??= rememberedSelection();
    addEventListener("popstate", recall);
    return () => {
      removeEventListener("popstate", recall);
      selected.value = undefined;
    };
  }, []);
}

/** Each file opens at the top. An edit then empties its results for a moment, which must not scroll the page. */
function useSteadyScroll(shown?: UserFile) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(
    () => () => {
      ref.current?.style.removeProperty("min-height");
      scrollTo(0, 0);
    },
    [shown?.id],
  );
  const holdHeight = () => ref.current?.style.setProperty("min-height", `${ref.current.offsetHeight}px`);
  return { ref, onInput: holdHeight };
}

/** Brings a file's card into view where the list stands above it, and gives it the focus if nothing else has that. */
function useCardInView(ref: RefObject<HTMLDivElement | null>, shown: UserFile | undefined, running: boolean): void {
  useEffect(() => {
    // A change of view scrolls to the top first.
    const timer = setTimeout(() => {
      const [all, card] = [ref.current, ref.current?.querySelector(".detail")];
      if (!shown || !all || !card || fileProblems.value.length > 0) return;
      const above = card.getBoundingClientRect().top - all.getBoundingClientRect().top;
      if (above < innerHeight / 4) return;
      // The card is short until its file has been read.
      all.style.setProperty("min-height", `${above + innerHeight}px`);
      card.scrollIntoView();
    });
    return () => clearTimeout(timer);
  }, [shown?.id]);
  useEffect(() => {
    if (document.activeElement === document.body)
      ref.current?.querySelector<HTMLElement>(".file-head h2")?.focus({ preventScroll: true });
  }, [shown?.id, running]);
}

export function YourData() {
  const [run, shown, linked, running] = [currentRun.value, shownFile(), shownLinkedWorld(), showsRun()];
  const [focus, refusal] = [running ? run?.focus.value : undefined, checkedLink.value?.refusal?.message];
  const sample = shownSample();
  const [adding, log] = [!shown && !linked && !sample, shown?.kind === "log" ? shown.name : sample?.name];
  useSelection();
  const steadyScroll = useSteadyScroll(shown);
  useCardInView(steadyScroll.ref, shown, running);
  return (
    <>
      <h1 class="visually-hidden">Your data</h1>
      {adding && selected.value === undefined && refusal && <Notice problem>{refusal}</Notice>}
      <div class="your-data" data-analysis={running && log !== undefined && showsAnalysis()} {...steadyScroll}>
        {(files.value.length > 0 || !adding) && <FileList shown={shown} adding={adding} />}
        {adding && <AddFile />}
        {sample && <SampleLogCard key={sample.name} sample={sample} focus={focus} />}
        {linked && <LinkedWorldCard {...linked} />}
        {shown?.kind === "pomdp" && <WorldCard key={shown.id} file={shown} />}
        {shown?.kind === "log" && <LogCard key={shown.id} file={shown} focus={focus} />}
        {shown?.kind === "model" && <ModelCards key={shown.id} file={shown} />}
        {shown?.kind === "results" && <ResultsCards key={shown.id} file={shown} />}
        {running && log !== undefined && (
          <div class="outcome">
            <LogResults
              log={log}
              comparison={
                <>
                  {run && focus && <FocusPicker run={run} focus={focus} />}
                  {focus && <UnusedSteps focus={focus} />}
                  <RunPanel run={run} />
                  <CodeBox run={run} />
                </>
              }
            />
          </div>
        )}
        {running && log === undefined && (
          <div class="outcome">
            <RunPanel run={run} />
            <CodeBox run={run} />
            {run && focus && <FocusPicker run={run} focus={focus} />}
            {focus && <WorldPanel focus={focus} />}
          </div>
        )}
      </div>
    </>
  );
}
