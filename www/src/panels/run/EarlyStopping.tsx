import { useRef, useState } from "preact/hooks";
import { LineChart } from "../../charts/LineChart";
import { domainTitle, learnerOf } from "../../engine/facts";
import type { Measure, OfflineError, Quantity } from "../../engine/generated/types";
import { isCode } from "../../engine/links";
import { combinationTitle } from "../../state/results";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import type { Run } from "../../state/runs/Run";
import { useEarlyStopping } from "../../state/runs/useEarlyStopping";
import { Notice } from "../../ui/Notice";
import { learnerStyle } from "../results/learnerStyles";
import { axisOf, quantityNamed } from "../results/measures";

const ERRORS: Partial<Record<Measure, keyof OfflineError>> = {
  offline_mse: "mse",
  abs_1: "abs_1",
  abs_4: "abs_4",
  bits: "bits",
};

function EarlyStoppingChart({ focus, quantity }: { focus: FocusTrial; quantity: Quantity }) {
  const { errors, problem } = useEarlyStopping(focus);
  if (problem) return <Notice problem>{problem}</Notice>;
  const { combination } = focus;
  const key = ERRORS[quantity.measure];
  const points = [...errors].map(([moves, error]) => ({ x: moves, y: error[key ?? "bits"] ?? Number.NaN }));
  return (
    <LineChart
      title={`Error so far of ${combinationTitle(combination)}`}
      heading={domainTitle(combination.domain)}
      x={{ label: "Simulations, iterations or other pieces of work", scale: "log" }}
      y={axisOf(key ? quantity : quantityNamed("bits"))}
      series={[{ label: combinationTitle(combination), style: learnerStyle(combination.learner), points }]}
      height={18}
      empty="Working: there is no model yet…"
      caption="The model that you would get by stopping early, in trial 1 with all of the data. The learner never sees this error."
    />
  );
}

/** The error of a search or an iteration against the work done. It costs nothing until it is opened. */
export function EarlyStopping({ run, quantity }: { run: Run; quantity: Quantity }) {
  const [open, setOpen] = useState(false);
  const focus = run.focus.value;
  // Closing the fold keeps the chart, which took time, for as long as its trial is in focus.
  const charted = useRef<FocusTrial>(undefined);
  if (open) charted.current = focus;
  if (!focus || learnerOf(focus.combination.learner)?.online || isCode(focus.combination.learner)) return null;
  return (
    <details class="early-stopping" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{combinationTitle(focus.combination)}: what if it stopped early?</summary>
      {charted.current === focus && <EarlyStoppingChart focus={focus} quantity={quantity} />}
    </details>
  );
}
