import { controlOf, learnerTitle } from "../engine/facts";
import type { Combination, Outline, Point } from "../engine/generated/types";
import { keyParts } from "../engine/links";
import { counted, formatNumber } from "../ui/format";

/** What charts and tables are drawn from: a run so far, a pinned one, or a table from a file. */
export interface Results {
  /** In the order in which to show them. */
  combinations: readonly Combination[];
  points: readonly Point[];
  /** What the swept values are values of. */
  sweepName: string;
  /** The experiment, where it is known. */
  outline?: Outline;
  /** How many trials were asked for, where that is known. */
  trials?: number;
}

export const settingName = (key: string) => controlOf(key)?.name ?? keyParts(key).setting;
export const sweptKeysOf = ({ sweep }: Outline) => sweep?.keys ?? [];

export function resultsOf(outline: Outline, points: readonly Point[]): Results {
  const { combinations, trials } = outline;
  return {
    combinations,
    points,
    outline,
    trials,
    sweepName: distinct(sweptKeysOf(outline).map(settingName)).join(" / "),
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

/** Whether there are results, and none from before the end, so that each curve against steps would be one point. */
export function hasOnlyFinalPoints({ combinations, points }: Results): boolean {
  const ends = new Map(combinations.map((combination) => [keyOf(combination), combination.steps]));
  return points.length > 0 && points.every((point) => point.steps === ends.get(keyOf(point)));
}

/** How many trials have reached a point. */
export const trialsAt = (point?: Point) =>
  Math.max(0, ...Object.values(point?.measures ?? {}).map(({ trials }) => trials));

/** How many trials have come to their end, in words. `unfinished` says that more were asked for. */
export function trialsDone({ combinations, points, trials }: Results): { words: string; unfinished: boolean } {
  const pointsOf = pointsByCombination(points);
  const counts = combinations.map((one) => trialsAt(pointsOf(one).find(({ steps }) => steps === one.steps)));
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const from = fewest < most ? `${formatNumber(fewest)} to ` : "";
  if (trials !== undefined && fewest < trials)
    return { words: `unfinished: ${from}${formatNumber(most)} of ${counted(trials, "trial")} done`, unfinished: true };
  return { words: most > 1 ? `means of ${from}${counted(most, "trial")}` : "one trial", unfinished: false };
}

/** A combination's place on the swept axis. A log may have fewer steps than a sweep asks for. */
export const sweptNumber = ({ outline }: Results, { sweep_value, steps }: Combination) =>
  outline?.sweep?.keys.includes("steps") ? steps : Number(sweep_value);

/** The swept values, if there are some and all are numbers. */
export function sweptNumbers(results: Results): number[] {
  const swept = results.combinations.filter(({ sweep_value }) => sweep_value !== null);
  const values = distinct(swept.map((combination) => sweptNumber(results, combination)));
  return values.every(Number.isFinite) ? values.sort((a, b) => a - b) : [];
}

export function combinationTitle({ learner, sweep_value }: Combination, sweepName = ""): string {
  const value = `${sweepName} ${sweep_value}`.trim();
  return sweep_value === null ? learnerTitle(learner) : `${learnerTitle(learner)}, ${value}`;
}

/** Whether the swept values are the x-axis. */
export const isBySweep = (results: Results, againstSteps?: boolean) =>
  !againstSteps && sweptNumbers(results).length > 0;
