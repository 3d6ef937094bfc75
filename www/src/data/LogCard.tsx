import { useEffect, useState } from "preact/hooks";
import { edit } from "../app/address";
import { learnerTitle } from "../engine/facts";
import { changeLink } from "../engine/links";
import { withWorker } from "../engine/pool";
import { LearnerPicker } from "../playground/LearnerPicker";
import type { FocusTrial } from "../run/FocusTrial";
import { Button } from "../ui/Button";
import { formatNumber } from "../ui/format";
import { Notice } from "../ui/Notice";
import { useAnswer } from "../ui/useAnswer";
import { create, faultWords, revise } from "./actions";
import { attempt } from "./FileDrop";
import { keep, modelName, overviewOf } from "./keep";
import { FileCard, sizes } from "./parts";
import { ReadingControls } from "./ReadingControls";
import type { Overview, Reading, UserFile } from "./types";

const SLICE_MS = 100;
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

/** Trains the focus trial's learner again, on every step, and adds the model to the files. */
function KeepModel({ file, focus }: { file: UserFile; focus: FocusTrial }) {
  const [fitting, setFitting] = useState<AbortController>();
  const [progress, setProgress] = useState(0);
  useEffect(() => () => fitting?.abort(), [fitting]);
  const { learner } = focus.combination;
  const fit = async () => {
    const control = new AbortController();
    setProgress(0);
    setFitting(control);
    const model = await withWorker(async (worker) => {
      await worker.call(
        "startFit",
        file,
        changeLink(focus.link, { v: undefined, learner, steps: undefined, sweep: undefined }),
      );
      for (;;) {
        const { report, model } = await worker.call("advanceFit", SLICE_MS);
        if (model) return model;
        setProgress(report.progress);
      }
    }, control.signal)
      .catch((error) => (control.signal.aborted ? undefined : Promise.reject(error)))
      .finally(() => setFitting(undefined));
    if (model) await create(modelName(focus), model);
  };
  return (
    <section class="stack">
      <h2 class="eyebrow">Take the model away</h2>
      <p class="hint">
        Trains {learnerTitle(learner)} on the whole log, the held-out part too. You can then question the model, score
        other logs with it, or download it.
      </p>
      <div class="row">
        {fitting ? (
          <>
            <Button icon="stop" onClick={() => fitting.abort()}>
              Stop fitting
            </Button>
            <progress aria-label="Fitting" value={progress} />
          </>
        ) : (
          <Button onClick={() => attempt(fit)}>Fit and keep a model</Button>
        )}
      </div>
    </section>
  );
}

/** A log: how it is read, and what learns from it. A reading that fails leaves the last good one in use. */
export function LogCard({ file, focus }: { file: UserFile; focus?: FocusTrial }) {
  const [reading, setReading] = useState<Reading>(file.reading);
  const { value: overview, error } = useAnswer(
    async (abort) => {
      const found = await overviewOf({ ...file, reading });
      if (reading === file.reading || abort.aborted) return found;
      if (!found.fault) await revise({ ...file, reading, usable: true });
      else if (!file.usable) keep({ ...file, reading });
      // Other episodes move the start of the held-out part.
      if (!found.fault) await edit({ steps: undefined }, { replace: true });
      return found;
    },
    [reading],
  );
  const heldOut = overview?.steps && overview.steps - (overview.trainingSteps ?? 0);
  return (
    <FileCard file={file} about={sizes(overview)}>
      {overview && (
        <ReadingControls
          overview={overview}
          reading={reading}
          onChange={(changes) => setReading({ ...reading, ...changes })}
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
        </p>
      )}
      {focus && <KeepModel file={file} focus={focus} />}
      {file.usable && <LearnerPicker />}
    </FileCard>
  );
}
