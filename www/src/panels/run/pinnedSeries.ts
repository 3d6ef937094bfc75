import { PIN_MARKS } from "../../charts/styles";
import type { Series } from "../../charts/types";
import { controlOf, domainTitle, learnerTitle } from "../../engine/facts";
import type { Combination, Outline, Quantity } from "../../engine/generated/types";
import { keyParts, settingOf, sourceKey } from "../../engine/links";
import {
  distinct,
  domainsOf,
  onDomain,
  resultsOf,
  settingName,
  sweptKeysOf,
  sweptNumbers,
  trialsDone,
} from "../../state/results";
import { isUnchanged, type Pin, pins } from "../../state/runs/pins";
import type { Run } from "../../state/runs/Run";
import { type Curve, curvesBySteps, curvesBySweep, levelCurves, lineStyles, seriesOf } from "../results/curves";

const appliesTo = (key: string, learner: string) => (keyParts(key).owner ?? learner) === learner;

/** The settings of the run and of one learner that were not as they are now. A learner that is gone has its defaults. */
function changedSettings({ outline }: Pin, present: Outline, learner: string): string[] {
  const textIn = (outline: Outline, key: string) =>
    sweptKeysOf(outline).includes(key)
      ? `swept over ${outline.sweep?.values.join(", ")}`
      : (settingOf(outline, key) ?? controlOf(key)?.default);
  const [source, presentSource] = [outline, present].map((either) => settingOf(either, sourceKey(learner)));
  const changed = outline.settings
    .map(([key]) => key)
    .filter((key) => controlOf(key) && appliesTo(key, learner))
    .filter((key) => textIn(outline, key) !== textIn(present, key))
    .map((key) => `${settingName(key)} ${textIn(outline, key)}`);
  return presentSource && source !== presentSource ? ["earlier code", ...changed] : changed;
}

/** Names a pinned domain, unless it is one of the `present` ones and its file has not changed. */
function changedDomain(pinned: Pin, domain: string, present: string[]): string[] {
  if (!present.includes(domain)) return [domainTitle(domain)];
  return isUnchanged(pinned, domain) ? [] : [`${domainTitle(domain)} as it was`];
}

/** In words, how a pinned run differs from the present one. */
export function describePin(pinned: Pin, present: Outline): string {
  const learners = pinned.outline.learners;
  const differences = distinct([
    ...pinned.outline.domains.flatMap((domain) => changedDomain(pinned, domain, present.domains)),
    ...learners.filter((learner) => !present.learners.includes(learner)).map(learnerTitle),
    ...learners.flatMap((learner) => changedSettings(pinned, present, learner)),
  ]);
  const { unfinished } = trialsDone(resultsOf(pinned.outline, pinned.points.value));
  return (unfinished ? "(unfinished) " : "") + (differences.join(", ") || "these settings: change one to compare");
}

/** How a pinned combination differs from the present run on `domains`, or nothing if that run has drawn it too. */
export function differencesOf(
  pinned: Pin,
  { learner, domain }: Combination,
  run: Run,
  domains: string[],
): string[] | undefined {
  const differences = [...changedDomain(pinned, domain, domains), ...changedSettings(pinned, run.outline, learner)];
  const hasCaughtUp = pinned.points === run.points || run.state.value === "finished";
  const isPresent = run.outline.combinations.some((combination) => combination.learner === learner);
  return hasCaughtUp && isPresent && differences.length === 0 ? undefined : differences;
}

/** A pinned result that has a number for the swept setting is one point, there. Any other stays a level line. */
function atItsValue(curve: Curve, { outline }: Pin, present: Outline): Curve {
  const { learner, sweep_value } = curve.combination;
  const key = sweptKeysOf(present).find((swept) => appliesTo(swept, learner));
  const value = key ? Number(sweptKeysOf(outline).includes(key) ? sweep_value : settingOf(outline, key)) : Number.NaN;
  return Number.isNaN(value)
    ? curve
    : { ...curve, places: curve.places.slice(0, 1).map(([, point]) => [value, point]) };
}

/** The pinned lines that belong on a domain's chart. One that the present run has drawn too is left out. */
export function pinnedSeries(run: Run, domain: string, quantity: Quantity, bySweep: boolean): Series[] {
  const { outline } = run;
  const present = resultsOf(outline, []);
  return pins.value.flatMap((pinned, index) => {
    const all = resultsOf(pinned.outline, pinned.points.value);
    const results = domainsOf(present).length === 1 && domainsOf(all).length === 1 ? all : onDomain(all, domain);
    const sameAxis = bySweep && all.sweepName === present.sweepName && sweptNumbers(all).length > 0;
    const curves = sameAxis
      ? curvesBySweep(results, sweptNumbers(all))
      : bySweep
        ? levelCurves(results, sweptNumbers(present)).map((curve) => atItsValue(curve, pinned, outline))
        : curvesBySteps(results);
    const named = curves.flatMap((curve) => {
      const { learner } = curve.combination;
      const differences = differencesOf(pinned, curve.combination, run, [domain]);
      if (!differences) return [];
      const own = results.combinations.filter((combination) => combination.learner === learner);
      const { words, unfinished } = trialsDone({ ...results, combinations: own });
      const name = pinned.name.value.trim();
      const tag = `${name || `pin ${index + 1}`}${unfinished ? `, ${words}` : ""}`;
      return { ...curve, title: `${[curve.title, ...(name ? [] : differences)].join(", ")} (${tag})` };
    });
    const series = seriesOf(named, { ...quantity, online: null }, lineStyles(all, !sameAxis));
    return series.map((line) => ({
      ...line,
      style: { ...line.style, mark: PIN_MARKS[index] ?? "" },
      look: "faded" as const,
    }));
  });
}
