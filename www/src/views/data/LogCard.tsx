import { catalogue } from "../../engine/generated/catalogue";
import type { Labels } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { KeepModel } from "../../panels/export/modelButtons";
import { LearnerPicker } from "../../panels/settings/LearnerPicker";
import { create } from "../../state/files/actions";
import { change } from "../../state/files/changes";
import { applyDraft } from "../../state/files/drafts";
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

export function LabelLists({ labels }: { labels: Labels }) {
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
  const log = overview?.contents?.kind === "log" ? overview.contents : undefined;
  const problem = overview?.error?.message ?? error;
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
      {problem && (
        <Notice problem>
          {problem}{" "}
          {overview?.error?.decision === "columns" && "Above, choose the column to predict as the observation. "}
          {file.usable && "The run shows the last choices that worked."}
        </Notice>
      )}
      {log && <LabelLists labels={log.labels} />}
      {log && log.steps > log.trainingSteps && (
        <p class="hint">
          Learners may train on the first {formatNumber(log.trainingSteps)} steps. The last{" "}
          {formatNumber(log.steps - log.trainingSteps)} are held out to score them. {log.notes.join(" ")}
          {used < log.trainingSteps && ` This run trains on only ${formatNumber(used)}.`}
        </p>
      )}
      {focus?.combination.domain === file.name && <KeepModel focus={focus} />}
      {file.usable && <LearnerPicker />}
    </FileCard>
  );
}

/** The engine's own log, which a link needs only to name. It joins the user's files only if they ask. */
export function SampleLogCard({ focus }: { focus?: FocusTrial }) {
  const keep = async () => create(`${catalogue.sampleLog}.csv`, await ask("sampleLog"));
  return (
    <section class="card stack detail" aria-label="The sample log">
      <div class="file-head">
        <div>
          <h2>The sample log</h2>
          <p class="hint">A ceiling fan in the dark. Keep a copy to see its rows, or to download it.</p>
        </div>
        <Button onClick={() => runFileAction(keep)}>Keep a copy</Button>
      </div>
      {focus?.combination.domain === catalogue.sampleLog && <KeepModel focus={focus} />}
      <LearnerPicker />
    </section>
  );
}
