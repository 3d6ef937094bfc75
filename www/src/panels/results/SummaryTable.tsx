import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Swatch } from "../../charts/Plot";
import type { LineStyle } from "../../charts/styles";
import { domainTitle, trueDimension } from "../../engine/facts";
import type { Combination, Measure, Point } from "../../engine/generated/types";
import {
  combinationTitle,
  distinct,
  domainsOf,
  pointsByCombination,
  type Results,
  trialsAt,
  trialsDone,
} from "../../state/results";
import { Button } from "../../ui/Button";
import { counted, formatNumber, NO_VALUE } from "../../ui/format";
import { Table } from "../../ui/Table";
import { lineStyles } from "./curves";
import { chooseQuantity, formatOf, hasMeasure, measureText } from "./measures";

export const ROWS_AT_FIRST = 40;

/** Between checkpoints a point has only online measures. */
const isCheckpoint = ({ measures }: Point) => Object.keys(measures).some((name) => !name.startsWith("online_"));

/** A heading takes two lines at most. */
function heading(measure: Measure) {
  const { name, help } = measureText(measure);
  return { name: name.replace(" per ", " per\u00a0"), help };
}

export function LineName({ style, children }: { style: LineStyle; children: string }) {
  return (
    <span class="named">
      <Swatch style={style} /> {children}
    </span>
  );
}

/** A mean across trials, with its spread on hover. */
export function Mean({ point, measure }: { point: Point | undefined; measure: Measure }) {
  const spread = point?.measures[measure];
  if (!spread) return NO_VALUE;
  const format = formatOf(measure);
  const range = `from ${format(spread.lowest)} to ${format(spread.highest)} over ${spread.trials} trials`;
  return (
    <span title={spread.trials > 1 ? `± ${format(spread.standardError)} standard error; ${range}` : undefined}>
      {format(spread.mean)}
    </span>
  );
}

/** " (at 2,000 steps, 3 of 10 trials)", for a mean that is short of what was asked for. */
export function shortfall(
  reached: { steps: number; trials: number },
  asked: { steps: number; trials: number },
): string {
  const words = [
    reached.steps < asked.steps && `at ${counted(reached.steps, "step")}`,
    reached.trials < asked.trials && `${formatNumber(reached.trials)} of ${counted(asked.trials, "trial")}`,
  ].filter(Boolean);
  return words.length > 0 ? ` (${words.join(", ")})` : "";
}

interface Props {
  results: Results;
  measure?: string;
  /** As in the chart that the swatches refer to. */
  againstSteps?: boolean;
  /** More groups of rows, for the same columns. */
  children?: (columns: Measure[]) => ComponentChildren;
}

/** Gives a combination's row: its name, and its means at its latest checkpoint. A world that has since changed has no known dimension. */
export function summaryRow(
  results: Results,
  columns: Measure[],
  styleOf: (combination: Combination) => LineStyle,
  isUnchanged = (_domain: string) => true,
) {
  const { points } = results;
  const pointsOf = pointsByCombination(points);
  const trials = results.trials ?? points.reduce((most, point) => Math.max(most, trialsAt(point)), 0);
  const severalDomains = domainsOf(results).length > 1;
  return (combination: Combination) => {
    const point = pointsOf(combination).findLast(isCheckpoint);
    const early = point ? shortfall({ ...point, trials: trialsAt(point) }, { ...combination, trials }) : "";
    const name = (severalDomains ? `${domainTitle(combination.domain)}: ` : "") + combinationTitle(combination) + early;
    const needed =
      point?.measures.core_correct &&
      isUnchanged(combination.domain) &&
      trueDimension(combination.domain, combination.rewards_observed ?? false);
    return [
      <LineName key="name" style={styleOf(combination)}>
        {name}
      </LineName>,
      ...columns.map((column) => (
        <span key={column}>
          <Mean point={point} measure={column} />
          {column === "core_correct" && needed && (
            <span
              class="muted"
              title={`The world needs ${counted(needed, "test")}, the empty one included.`}
            >{` of ${needed}`}</span>
          )}
        </span>
      )),
    ];
  };
}

/** Each combination's latest checkpoint. */
export function SummaryTable({ results, measure, againstSteps, children }: Props) {
  const [showAll, setShowAll] = useState(false);
  const { combinations, points } = results;
  const quantity = chooseQuantity(measure, results);
  const wanted = distinct<Measure>([
    quantity.measure,
    quantity.online ?? quantity.measure,
    "bits",
    "dimension",
    "core_correct",
    "learn_seconds",
  ]);
  const columns = wanted.filter((column) => points.length === 0 || hasMeasure(points, column));
  const rows = combinations
    .slice(0, showAll ? undefined : ROWS_AT_FIRST)
    .map(summaryRow(results, columns, lineStyles(results, againstSteps)));
  return (
    <div class="stack summary-table">
      <Table
        label="Summary of the results"
        columns={[`Learner (${trialsDone(results).words})`, ...columns.map(heading)]}
        rows={rows}
      >
        {children?.(columns)}
      </Table>
      {rows.length < combinations.length && (
        <Button onClick={() => setShowAll(true)}>Show all {combinations.length} rows</Button>
      )}
    </div>
  );
}
