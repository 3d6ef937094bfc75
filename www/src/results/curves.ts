import type { Point as ChartPoint, Series } from "../charts/types";
import { catalogue, learnerOf, learnerTitle } from "../engine/facts";
import { listOf, settingOf } from "../engine/links";
import type { Combination, Measure, Outline, Point } from "../engine/types";
import { stylesFor } from "./learnerStyles";
import type { Quantity } from "./measures";

/** What charts and tables are drawn from: a run so far, a pinned one, or a table from a file. */
export interface Results {
  /** In the order in which to show them. */
  combinations: readonly Combination[];
  points: readonly Point[];
  /** What the swept values are values of. */
  sweepName: string;
  episodeLength?: string;
}

export function settingName(key: string): string {
  const [label = "", own] = key.split(".");
  const controls = own ? learnerOf(label)?.settings : catalogue.value.runSettings;
  return controls?.find((control) => control.key === (own ?? key))?.name ?? key;
}

export function resultsOf(outline: Outline, points: readonly Point[]): Results {
  const keys = listOf(settingOf(outline, "sweep")?.split(":")[0]);
  return {
    combinations: outline.combinations,
    points,
    sweepName: distinct(keys.map(settingName)).join(" / "),
    episodeLength: settingOf(outline, "episode_length"),
  };
}

export const distinct = <Item>(items: readonly Item[]) => [...new Set(items)];
export const domainsOf = ({ combinations }: Results) => distinct(combinations.map(({ domain }) => domain));

export function onDomain(results: Results, domain: string): Results {
  const within = <Item extends Combination>(items: readonly Item[]) => items.filter((item) => item.domain === domain);
  return { ...results, combinations: within(results.combinations), points: within(results.points) };
}

export const keyOf = ({ domain, learner, sweep_value }: Combination) => `${domain}\n${learner}\n${sweep_value}`;

/** Gives each combination's points, in order of steps. */
export function pointsByCombination(points: readonly Point[]): (combination: Combination) => Point[] {
  const groups = new Map<string, Point[]>();
  for (const point of points.toSorted((a, b) => a.steps - b.steps)) {
    const key = keyOf(point);
    groups.get(key)?.push(point) ?? groups.set(key, [point]);
  }
  return (combination) => groups.get(keyOf(combination)) ?? [];
}

/** The swept values, if there are some and all are numbers. */
export function sweptNumbers({ combinations }: Results): number[] {
  const values = distinct(combinations.flatMap(({ sweep_value }) => sweep_value ?? [])).map(Number);
  return values.every(Number.isFinite) ? values.sort((a, b) => a - b) : [];
}

export function combinationTitle({ learner, sweep_value }: Combination): string {
  return sweep_value === null ? learnerTitle(learner) : `${learnerTitle(learner)}, ${sweep_value}`;
}

/** One line to be: points of one learner, each at its place on the x-axis. */
interface Curve {
  learner: string;
  title: string;
  styleName: string;
  places: [x: number, point: Point][];
}

function curvesBySteps({ combinations, points }: Results): Curve[] {
  const pointsOf = pointsByCombination(points);
  return combinations.map((combination) => ({
    learner: combination.learner,
    title: combinationTitle(combination),
    styleName: combination.learner + (combination.sweep_value === null ? "" : `:${combination.sweep_value}`),
    places: pointsOf(combination).map((point) => [point.steps, point]),
  }));
}

/** Each combination's final result. A learner that the sweep does not touch is a level line. */
function curvesBySweep(results: Results): Curve[] {
  const [pointsOf, values] = [pointsByCombination(results.points), sweptNumbers(results)];
  const placesOf = (combination: Combination): Curve["places"] => {
    const last = pointsOf(combination).find(({ steps }) => steps === combination.steps);
    const places = combination.sweep_value === null ? values : [Number(combination.sweep_value)];
    return last ? places.map((x) => [x, last]) : [];
  };
  return distinct(results.combinations.map(({ learner }) => learner)).map((learner) => ({
    learner,
    title: learnerTitle(learner),
    styleName: learner,
    places: results.combinations
      .filter((combination) => combination.learner === learner)
      .flatMap(placesOf)
      .sort(([a], [b]) => a - b),
  }));
}

function chartPoints(curve: Curve, measure: Measure): ChartPoint[] {
  return curve.places.flatMap(([x, { measures }]) => {
    const spread = measures[measure];
    if (!spread) return [];
    const { mean, standardError, trials } = spread;
    return trials > 1 ? { x, y: mean, low: mean - standardError, high: mean + standardError } : { x, y: mean };
  });
}

/** Online lines join the offline ones only while the chart stays readable. */
const MOST_CURVES_WITH_ONLINE = 4;

/** The lines for one domain's results. */
export function seriesOf(results: Results, quantity: Quantity, bySweep: boolean): (Series & { learner: string })[] {
  const curves = bySweep ? curvesBySweep(results) : curvesBySteps(results);
  const styleOf = stylesFor(curves.map(({ styleName }) => styleName));
  const online = curves.length <= MOST_CURVES_WITH_ONLINE ? quantity.online : undefined;
  return curves.flatMap((curve) => {
    const line = {
      learner: curve.learner,
      label: curve.title,
      style: styleOf(curve.styleName),
      points: chartPoints(curve, quantity.measure),
    };
    const points = online ? chartPoints(curve, online) : [];
    return points.length > 0
      ? [line, { ...line, label: `${curve.title}, online`, shortLabel: "online", look: "thin" as const, points }]
      : [line];
  });
}
