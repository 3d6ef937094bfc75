import { ask } from "../../engine/pool";
import type { Overview } from "../../engine/types";
import { KeepModel } from "../../panels/export/modelButtons";
import { LearnerPicker } from "../../panels/settings/LearnerPicker";
import { create, faultWords } from "../../state/files/actions";
import { change } from "../../state/files/changes";
import { applyDraft } from "../../state/files/drafts";
import { SAMPLE_LOG } from "../../state/files/files";
import { runFileAction } from "../../state/files/runFileAction";
import type { UserFile } from "../../state/files/types";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { useAnswer } from "../../ui/useAnswer";
import { FileCard, sizes } from "./FileCard";
import { ReadingControls } from "./ReadingControls";

const LABELS_SHOWN = 24;

export function Labels({ overview: { labels } }: { overview: Overview }) {
  if (!labels) return null;
  const lists = [
    ["Observations", labels.observations],
    ["Actions", labels.actions],
  ] as const;
  return lists.slice(0, labels.actions.length > 1 ? 2 : 1).map(([title, symbols]) => (
    <p key={title} class="row labels">
      <span class="hint">{title}</span>
      {symbols.slice(0, LABELS_SHOWN).map(({ label }) => (
        <code key={label}>{label}</code>
      ))}
      {symbols.length > LABELS_SHOWN && (
        <span class="hint">and {formatNumber(symbols.length - LABELS_SHOWN)} more</span>
      )}
    </p>
  ));
}

/** A log: how it is read, and what learns from it. A reading that fails leaves the last good one in use. */
export function LogCard({ file, focus }: { file: UserFile; focus?: FocusTrial }) {
  const reading = file.draftReading ?? file.reading;
  const { value: overview, error } = useAnswer(() => applyDraft(file), [reading]);
  const heldOut = overview?.steps && overview.steps - (overview.trainingSteps ?? 0);
  const used = focus?.combination.steps ?? Number.POSITIVE_INFINITY;
  return (
    <FileCard file={file} about={sizes(overview)}>
      {overview && (
        <ReadingControls
          overview={overview}
          reading={reading}
          onChange={(changes) => change(file.id, { draftReading: { ...reading, ...changes } })}
        />
      )}
      {(overview?.fault || error) && (
        <Notice problem>
          {overview?.fault ? faultWords(overview.fault) : error}{" "}
          {overview?.fault?.choice === "columns" && "Above, choose the column to predict as the observation. "}
          {file.usable && "The run shows the last choices that worked."}
        </Notice>
      )}
      {overview && <Labels overview={overview} />}
      {Boolean(heldOut) && (
        <p class="hint">
          Learners may train on the first {formatNumber(overview?.trainingSteps)} steps. The last{" "}
          {formatNumber(heldOut)} are held out to score them. {overview?.note}
          {used < (overview?.trainingSteps ?? 0) && ` This run trains on only ${formatNumber(used)}.`}
        </p>
      )}
      {focus?.combination.domain === file.name && <KeepModel log={file} focus={focus} />}
      {file.usable && <LearnerPicker />}
    </FileCard>
  );
}

/** The engine's own log, which a link needs only to name. It joins the user's files only if they ask. */
export function SampleLogCard({ focus }: { focus?: FocusTrial }) {
  const read = async () => ({ name: "sample-log.csv", content: new Blob([await ask("sampleLog")]), reading: {} });
  const { value: log } = useAnswer(read, []);
  return (
    <section class="card stack detail" aria-label="The sample log">
      <div class="file-head">
        <div>
          <h2>The sample log</h2>
          <p class="hint">A ceiling fan in the dark. Keep a copy to see its rows, or to download it.</p>
        </div>
        {log && <Button onClick={() => runFileAction(() => create(log.name, log.content))}>Keep a copy</Button>}
      </div>
      {log && focus?.combination.domain === SAMPLE_LOG && <KeepModel log={log} focus={focus} />}
      <LearnerPicker />
    </section>
  );
}
