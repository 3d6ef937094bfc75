import { useMemo } from "preact/hooks";
import { catalogue } from "../../engine/generated/catalogue";
import type { Overview, Reading } from "../../engine/generated/types";
import { changeLink } from "../../engine/links";
import { ask, withWorker } from "../../engine/pool";
import { KeepModel } from "../../panels/export/modelButtons";
import { LearnerPicker } from "../../panels/settings/LearnerPicker";
import { address, isFixed } from "../../state/address";
import { create, show } from "../../state/files/actions";
import { change } from "../../state/files/changes";
import { applyDraft } from "../../state/files/drafts";
import { overviewOf } from "../../state/files/examine";
import { runFileAction } from "../../state/files/runFileAction";
import { isRunning } from "../../state/files/shown";
import type { UserFile } from "../../state/files/types";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { useHeldOutPart } from "../../state/runs/useHeldOutPart";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { Notice } from "../../ui/Notice";
import { useAnswer } from "../../ui/useAnswer";
import { FileCard, sizes } from "./FileCard";
import { LogPicture } from "./LogPicture";
import { Choices, ReadingStep } from "./reading/ReadingStep";

/** The picture of a log, the reader's notes, and what the trial in focus holds out. */
function LogFacts({ overview, focus }: { overview?: Overview; focus?: FocusTrial }) {
  const heldOut = useHeldOutPart(focus);
  if (overview?.contents?.kind !== "log") return null;
  const { picture, episodes, notes } = overview.contents;
  return (
    <>
      {notes.length > 0 && <Notice>{notes.join(" ")}</Notice>}
      <LogPicture picture={picture} episodes={episodes} heldOut={heldOut?.strips} />
      {heldOut && (
        <p class="hint">
          {heldOut.words}{" "}
          {!["views", "settings", "holdout"].some(isFixed) && (
            <a href={changeLink(address.value, { view: undefined })}>Change this</a>
          )}
        </p>
      )}
    </>
  );
}

/** A log: how it is read, and what learns from it. A reading that fails leaves the last good one in use. */
export function LogCard({ file, focus }: { file: UserFile; focus?: FocusTrial }) {
  const reading = file.draftReading ?? file.reading;
  const { value: overview, error, stale } = useAnswer(() => applyDraft(file), [reading]);
  const ownFocus = focus?.combination.domain === file.name ? focus : undefined;
  const choose = (changes: Reading) => change(file.id, { draftReading: { ...reading, ...changes } });
  const tidyName = `${file.name.replace(/(\.[a-z]\w*)+$/i, "")}-tidy.csv`;
  const saveTidy = async () =>
    download(tidyName, await withWorker((worker) => worker.call("tidyLog", { ...file, reading })), "text/csv");
  return (
    <FileCard file={file} about={error ? "Not read" : sizes(overview)}>
      {error && <Notice problem>{error}</Notice>}
      {error && <Choices reading={reading} onChange={choose} />}
      {overview && (
        <ReadingStep
          overview={overview}
          stale={stale}
          reading={reading}
          onChange={choose}
          fallback={ownFocus ? "The results on this page are still those of your earlier choices." : undefined}
        >
          <div class="row">
            <Button icon="download" title="A table with one step in each row" onClick={() => runFileAction(saveTidy)}>
              Download as read
            </Button>
          </div>
        </ReadingStep>
      )}
      {file.usable && overview?.contents && !isRunning(file) && (
        <div class="row">
          <Button kind="primary" onClick={() => runFileAction(() => show(file))}>
            Learn from this log
          </Button>
        </div>
      )}
      <LogFacts overview={overview} focus={ownFocus} />
      {ownFocus && <KeepModel focus={ownFocus} />}
      {isRunning(file) && <LearnerPicker />}
    </FileCard>
  );
}

/** The engine's own log, which a link needs only to name. It joins the user's files only if they ask. */
export function SampleLogCard({ focus }: { focus?: FocusTrial }) {
  const [name, text] = [`${catalogue.sampleLog}.csv`, useMemo(() => ask("sampleLog"), [])];
  const { value: overview } = useAnswer(
    async () => overviewOf({ name, content: new Blob([await text]), reading: {} }),
    [],
  );
  const ownFocus = focus?.combination.domain === catalogue.sampleLog ? focus : undefined;
  return (
    <section class="card stack detail" aria-label="The sample log">
      <div class="file-head">
        <div>
          <h2>The sample log</h2>
          <p class="hint">A ceiling fan in the dark. Keep a copy to see its rows, or to download it.</p>
        </div>
        <Button onClick={() => runFileAction(async () => create(name, await text))}>Keep a copy</Button>
      </div>
      <LogFacts overview={overview} focus={ownFocus} />
      {ownFocus && <KeepModel focus={ownFocus} />}
      <LearnerPicker />
    </section>
  );
}
