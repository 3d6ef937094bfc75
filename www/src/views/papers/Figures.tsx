import { taggedLabel } from "../../engine/links";
import { ResultCharts } from "../../panels/results/ResultCharts";
import { resultsOf } from "../../state/results";
import type { Run } from "../../state/runs/Run";

const WAITING = "Waiting for results…";

export function Figure2005({ runs }: { runs: Run[] }) {
  return runs.map((run) => (
    <ResultCharts key={run.link} results={resultsOf(run.outline, run.points.value)} empty={WAITING} />
  ));
}

/** Beside the paper's own TPSR, ours must not go by the plain name. */
const tagImproved = <One extends { learner: string }>(one: One) =>
  one.learner === "tpsr" ? { ...one, learner: taggedLabel("tpsr", "improved") } : one;

export function Figure2016({ runs }: { runs: Run[] }) {
  const parts = runs.map((run) => resultsOf(run.outline, run.points.value));
  const results = {
    combinations: parts.flatMap((part) => part.combinations).map(tagImproved),
    points: parts.flatMap((part) => part.points).map(tagImproved),
    sweepName: "Tests, rank or states",
    trials: parts[0]?.trials,
  };
  return ["abs_1", "abs_4"].map((measure) => (
    <ResultCharts key={measure} results={results} measure={measure} empty={WAITING} />
  ));
}
