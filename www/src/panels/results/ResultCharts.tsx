import { LineChart } from "../../charts/LineChart";
import { Legend } from "../../charts/Plot";
import type { Axis, ChartData, Series } from "../../charts/types";
import { domainTitle, isEstimated } from "../../engine/facts";
import type { Quantity } from "../../engine/generated/types";
import { domainsOf, isBySweep, onDomain, type Results, sweptNumbers, trialsDone } from "../../state/results";
import { isNumber } from "../../ui/format";
import { baselineOf } from "./baseline";
import { curvesBySteps, curvesBySweep, lineStyles, seriesOf } from "./curves";
import { axisOf, chooseQuantity, measureText } from "./measures";

const FIRST_CHECKPOINT = 1000;

interface Props {
  results: Results;
  /** The key of a quantity. */
  measure?: string;
  /** Draws a sweep against steps, with a line for each value. */
  againstSteps?: boolean;
  /** Draws the error of predicting with no memory. The engine must know the domains. */
  baseline?: boolean;
  /** More lines for a domain's chart. */
  extraSeries?: (domain: string, quantity: Quantity, bySweep: boolean) => Series[];
  markers?: (domain: string) => ChartData["markers"];
  height?: number;
  /** A single chart takes the height that its column has to spare. */
  stretches?: boolean;
  empty?: string;
}

function xAxis(results: Results, bySweep: boolean): Axis {
  if (bySweep) {
    const values = sweptNumbers(results);
    const [first = 0, last = 0] = [values[0], values.at(-1)];
    return { label: results.sweepName, scale: first > 0 && last >= 20 * first ? "log" : "linear", include: values };
  }
  const steps = results.combinations.map((combination) => combination.steps);
  return { label: "Steps of data", scale: "log", include: [Math.min(FIRST_CHECKPOINT, ...steps), ...steps] };
}

function explain(quantity: Quantity, charts: readonly ChartData[], domains: string[]): string {
  const series = charts.flatMap((chart) => chart.series);
  const estimated = domains.find(isEstimated);
  const thin = series.some(({ look }) => look === "thin");
  const banded = series.some(({ points }) => points.some(({ low }) => isNumber(low)));
  return [
    thin ? "Offline: on a test run. Online: while learning." : measureText(quantity.measure).help,
    banded && "Bands: mean ± one standard error.",
    charts.some(({ markers }) => markers?.length) && "▲\u00a0Trial 1 chose a core test.",
    estimated &&
      quantity.measure.startsWith("abs") &&
      `${domainTitle(estimated)}'s true predictions use its hidden state, which no learner sees, so this error has a floor above zero.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** One chart for each domain of some results: against steps, or against the swept values. */
export function ResultCharts({
  results,
  measure,
  againstSteps,
  baseline,
  extraSeries,
  markers,
  height,
  stretches,
  empty,
}: Props) {
  const domains = domainsOf(results);
  const [bySweep, styleOf] = [isBySweep(results, againstSteps), lineStyles(results, againstSteps)];
  const charts = domains.map((domain) => {
    const own = onDomain(results, domain);
    const quantity = chooseQuantity(measure, own);
    // A world on which no swept learner could run takes the others' values.
    const swept = sweptNumbers(own).length > 0 ? own : results;
    const x = xAxis(bySweep ? swept : own, bySweep);
    const curves = bySweep ? curvesBySweep(own, sweptNumbers(swept)) : curvesBySteps(own);
    const noMemory = baseline && own.points.length > 0 ? baselineOf(own, domain, quantity.measure, { x, bySweep }) : {};
    const done = trialsDone(own);
    const lines = seriesOf(curves, quantity, styleOf);
    const chart: ChartData = {
      title: `${quantity.name} on ${domainTitle(domain)}`,
      heading: domainTitle(domain),
      caveat: done.unfinished && own.points.length > 0 ? done.words : undefined,
      x,
      y: axisOf(quantity),
      series: [...(extraSeries?.(domain, quantity, bySweep) ?? []), ...lines, ...(noMemory.series ?? [])],
      thickAndThin: lines.some(({ look }) => look === "thin") ? ["offline", "online"] : undefined,
      markers: bySweep ? undefined : markers?.(domain),
      references: noMemory.references,
    };
    return { domain, quantity, chart };
  });

  const [first] = charts;
  if (!first) return null;
  const caption = explain(
    first.quantity,
    charts.map(({ chart }) => chart),
    domains,
  );
  if (charts.length === 1)
    return <LineChart {...first.chart} height={height} stretches={stretches} caption={caption} empty={empty} />;
  return (
    <div class="stack">
      <Legend series={charts.flatMap(({ chart }) => chart.series)} />
      <div class="tiles">
        {charts.map(({ domain, chart }) => (
          <LineChart key={domain} {...chart} height={20} sharedLegend empty={empty} />
        ))}
      </div>
      <p class="hint">{caption}</p>
    </div>
  );
}
