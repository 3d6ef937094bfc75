// The two ways to save the model of the trial in focus: as the run has it, or fitted to a whole log.

import { domainTitle, learnerOf, learnerTitle } from "../../engine/facts";
import type { Combination, Row } from "../../engine/generated/types";
import { isCode, keyParts } from "../../engine/links";
import { linkValue } from "../../state/address";
import { sweptKeys } from "../../state/choices";
import { show } from "../../state/files/actions";
import { add } from "../../state/files/changes";
import { examine } from "../../state/files/examine";
import { fitModel, isUnderWay } from "../../state/files/fits";
import { runFileAction } from "../../state/files/runFileAction";
import { shownFile } from "../../state/files/shown";
import { combinationTitle, settingName } from "../../state/results";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import type { Run } from "../../state/runs/Run";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { counted, formatNumber, stemOf } from "../../ui/format";

function fileNameOf({ domain, learner, sweep_value }: Combination): string {
  return `${[stemOf(domain), learner, sweep_value].filter((part) => part !== null).join("-")}.json`;
}

const titleOf = (combination: Combination) => `${combinationTitle(combination)} on ${domainTitle(combination.domain)}`;

/**
 * The steps behind the latest model of a trial, and whether its worker holds that model. It does not while it catches
 * up with the results after a change of focus, nor while a batch learner is at work on the next checkpoint.
 */
function latestModel(run: Run, { combination, report }: FocusTrial): { steps: number; held: boolean } {
  const { domain, learner, sweep_value } = combination;
  const isOwn = (row: Row) =>
    row.trial === 1 && row.domain === domain && row.learner === learner && row.sweep_value === sweep_value;
  // The rows are no signal, and the points change with them.
  const rows = run.points.value.length > 0 ? run.scores.rows.filter(isOwn) : [];
  const scored = Math.max(0, ...rows.map(({ steps }) => steps));
  const { steps = 0, finished = false } = report.value ?? {};
  const held = finished || (Boolean(learnerOf(learner)?.online) && steps >= scored);
  return { steps: held ? steps : scored, held };
}

export function SaveModel({ run, focus }: { run: Run; focus: FocusTrial }) {
  const { combination, link, jobIndex } = focus;
  const { steps, held } = latestModel(run, focus);
  const title = titleOf(combination);
  const work = `Preparing the model of ${title}`;
  const save = async () => {
    const model = await (held
      ? focus.call("modelFile")
      : fitModel(work, (worker) => worker.call("startCheckpointFit", link, jobIndex, steps)));
    if (model) download(fileNameOf(combination), model, "application/json");
  };
  if (isCode(combination.learner)) return null;
  const share = steps < combination.steps ? `${formatNumber(steps)} of ` : "";
  return (
    <>
      <Button icon="download" disabled={steps === 0 || isUnderWay(work)} onClick={() => runFileAction(save)}>
        Learned model
      </Button>
      <p class="hint">
        {steps === 0
          ? `${title} has no model yet.`
          : `${title}: trial 1, after ${share}${counted(combination.steps, "step")}.`}
      </p>
    </>
  );
}

/** Trains the focus trial's learner again, on every step of its log, and adds the model to the files. */
export function KeepModel({ focus: { combination, link, jobIndex } }: { focus: FocusTrial }) {
  const swept =
    combination.sweep_value !== null && sweptKeys().find((key) => keyParts(key).owner === combination.learner);
  const work = `Fitting ${titleOf(combination)}`;
  const fit = async () => {
    const shownAtFirst = shownFile()?.id;
    const content = await fitModel(work, (worker) => worker.call("startWholeLogFit", link, jobIndex));
    if (!content) return;
    const model = await add(await examine({ name: fileNameOf(combination), content, reading: {} }));
    // A user who has gone on to something else finds it among the files.
    if (linkValue("view") === "data" && shownFile()?.id === shownAtFirst) await show(model);
  };
  if (isCode(combination.learner)) return null;
  return (
    <section class="stack">
      <h2 class="eyebrow">Take the model away</h2>
      <p class="hint">
        Trains {learnerTitle(combination.learner)}
        {swept && `, with ${settingName(swept)} ${combination.sweep_value},`} on the whole log, the held-out part too.
        You can then question the model, score other logs with it, or download it. This is a fit of its own: the states
        that the analysis shows are saved under <em>Use it</em>.
      </p>
      <div class="row">
        <Button disabled={isUnderWay(work)} onClick={() => runFileAction(fit)}>
          Fit and keep a model
        </Button>
      </div>
    </section>
  );
}
