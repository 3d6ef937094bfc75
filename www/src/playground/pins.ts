import { signal } from "@preact/signals";
import type { Series } from "../charts/types";
import { domainTitle } from "../engine/facts";
import { settingOf } from "../engine/links";
import type { Outline, Point } from "../engine/types";
import { domainsOf, onDomain, resultsOf, seriesOf, settingName, sweptNumbers } from "../results/curves";
import type { Quantity } from "../results/measures";
import type { Run } from "../run/Run";

/** A run's results, kept to compare with later ones. */
export interface Pin {
  link: string;
  outline: Outline;
  points: Point[];
}

export const MOST_PINS = 6;
export const pins = signal<Pin[]>([]);

export function unpin(link: string): void {
  pins.value = pins.value.filter((other) => other.link !== link);
}

export function pin({ link, outline, points }: Run): void {
  pins.value = [...pins.value.filter((other) => other.link !== link), { link, outline, points: points.value }];
}

/** In words, the pinned run's settings that differ from the present ones: all of them, or those that touch `learner`. */
export function differences({ outline }: Pin, present: Outline, learner?: string): string[] {
  const touches = (key: string) => !learner || (key.includes(".") ? key.startsWith(`${learner}.`) : key !== "learner");
  return outline.settings
    .filter(([key, value]) => touches(key) && value !== (settingOf(present, key) ?? (key === "sweep" ? "" : value)))
    .map(([key, value]) =>
      key === "domain" ? value.split(",").map(domainTitle).join(", ") : `${settingName(key)} ${value}`,
    );
}

/** The pinned lines that belong on a domain's chart. One that the present run repeats exactly is left out. */
export function pinnedSeries(present: Run, domain: string, quantity: Quantity, bySweep: boolean): Series[] {
  const { outline } = present;
  const presentIsSingle = settingOf(outline, "domain") === domain;
  return pins.value.flatMap((pinned, index) => {
    const all = resultsOf(pinned.outline, pinned.points);
    const results = presentIsSingle && domainsOf(all).length === 1 ? all : onDomain(all, domain);
    if (bySweep && (sweptNumbers(results).length === 0 || all.sweepName !== resultsOf(outline, []).sweepName))
      return [];
    const repeated = (learner: string) =>
      outline.combinations.some((combination) => combination.learner === learner) &&
      differences(pinned, outline, learner).length === 0;
    return seriesOf(results, { ...quantity, online: undefined }, bySweep)
      .filter(({ learner }) => !repeated(learner))
      .map((line) => ({
        ...line,
        label: `${line.label}, pin ${index + 1}`,
        shortLabel: `pin ${index + 1}`,
        look: "faded" as const,
      }));
  });
}
