import { useMemo } from "preact/hooks";
import type { Overview, Reading, SampleLog } from "../../engine/generated/types";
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
import { isRunning, showsAnalysis } from "../../state/files/shown";
import type { UserFile } from "../../state/files/types";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { useHeldOutPart } from "../../state/runs/useHeldOutPart";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { stemOf } from "../../ui/format";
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
  const tidyName = `${stemOf(file.name)}-tidy.csv`;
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
          fallback={isRunning(file) ? "The results on this page are still those of your earlier choices." : undefined}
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
      {isRunning(file) && !showsAnalysis() && <LearnerPicker />}
    </FileCard>
  );
}

/** One of the engine's own logs, which a link needs only to name. It joins the user's files only if they ask. */
export function SampleLogCard({ sample, focus }: { sample: SampleLog; focus?: FocusTrial }) {
  const name = `${sample.name}.csv`;
  const file = useMemo(async () => (await ask("sampleFile", sample.name)) ?? (["", {}] as const), [name]);
  const { value: overview } = useAnswer(
    () => file.then(([text, reading]) => overviewOf({ name, content: new Blob([text]), reading })),
    [file],
  );
  const ownFocus = focus?.combination.domain === sample.name ? focus : undefined;
  return (
    <section class="card stack detail" aria-label="The sample log">
      <div class="file-head">
        <div>
          <h2>{sample.title}</h2>
          <p class="hint">{sizes(overview)}</p>
        </div>
        <Button
          title="Adds it to your files, where you can see its rows and download it"
          onClick={() => runFileAction(() => file.then(([text, reading]) => create(name, text, reading)))}
        >
          Keep a copy
        </Button>
      </div>
      <p>{sample.about}</p>
      <LogFacts overview={overview} focus={ownFocus} />
      {ownFocus && <KeepModel focus={ownFocus} />}
      {!showsAnalysis() && <LearnerPicker />}
    </section>
  );
}
