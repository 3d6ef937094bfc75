import type { LineStyle } from "../../charts/styles";
import type { ChartPoint, Series } from "../../charts/types";
import { learnerTitle } from "../../engine/facts";
import type { Combination, Measure, Point, Quantity } from "../../engine/generated/types";
import {
  combinationTitle,
  distinct,
  isBySweep,
  pointsByCombination,
  type Results,
  sweptNumber,
} from "../../state/results";
import { stylesFor } from "./learnerStyles";

/** The style of the line that each combination is on, for the charts and for every swatch that stands for one. */
export function lineStyles(results: Results, againstSteps?: boolean): (combination: Combination) => LineStyle {
  const bySweep = isBySweep(results, againstSteps);
  const lineOf = ({ learner, sweep_value }: Combination) =>
    bySweep || sweep_value === null ? learner : `${learner}:${sweep_value}`;
  const styleOf = stylesFor(distinct(results.combinations.map(lineOf)));
  return (combination) => styleOf(lineOf(combination));
}

/** One line to be: points of one learner, each at its place on the x-axis. */
export interface Curve {
  /** The first of those that it joins. */
  combination: Combination;
  title: string;
  places: [x: number, point: Point][];
}

export function curvesBySteps({ combinations, points }: Results): Curve[] {
  const pointsOf = pointsByCombination(points);
  return combinations.map((combination) => ({
    combination,
    title: combinationTitle(combination),
    places: pointsOf(combination).map((point) => [point.steps, point]),
  }));
}

/** Each combination's final result, as a level line across the swept `values`. */
export function levelCurves(results: Results, values: number[]): Curve[] {
  return curvesBySteps(results).map((curve) => {
    const last = curve.places.find(([steps]) => steps === curve.combination.steps)?.[1];
    return { ...curve, places: last ? values.map((x) => [x, last]) : [] };
  });
}

/** Each learner's final results. One that the sweep does not touch is a level line. */
export function curvesBySweep(results: Results, values: number[]): Curve[] {
  const curves = new Map<string, Curve>();
  for (const { combination, places } of levelCurves(results, values)) {
    const { learner, sweep_value } = combination;
    const curve = curves.get(learner) ?? { combination, title: learnerTitle(learner), places: [] };
    const isOwn = (x: number) =>
      x === sweptNumber(results, combination) && curve.places.every(([other]) => other !== x);
    curve.places.push(...places.filter(([x]) => sweep_value === null || isOwn(x)));
    curves.set(learner, curve);
  }
  return [...curves.values()].map((curve) => ({ ...curve, places: curve.places.sort(([a], [b]) => a - b) }));
}

function chartPoints(curve: Curve, measure: Measure): ChartPoint[] {
  return curve.places.flatMap(([x, { measures }]) => {
    const spread = measures[measure];
    if (!spread) return [];
    const { mean, standardError, trials } = spread;
    return { x, y: mean, trials, ...(trials > 1 && { low: mean - standardError, high: mean + standardError }) };
  });
}

/** Online lines join the offline ones only while the chart stays readable. */
const MOST_CURVES_WITH_ONLINE = 4;

export function seriesOf(curves: Curve[], quantity: Quantity, styleOf: ReturnType<typeof lineStyles>): Series[] {
  const online = curves.length <= MOST_CURVES_WITH_ONLINE ? quantity.online : undefined;
  return curves.flatMap((curve) => {
    const line = {
      label: curve.title,
      style: styleOf(curve.combination),
      points: chartPoints(curve, quantity.measure),
    };
    const points = online ? chartPoints(curve, online) : [];
    return points.length > 0
      ? [line, { ...line, label: `${curve.title}, online`, look: "thin" as const, points }]
      : [line];
  });
}
