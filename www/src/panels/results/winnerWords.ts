import { catalogue } from "../../engine/generated/catalogue";
import type { Combination, Contest, Rival } from "../../engine/generated/types";
import { counted, formatNumber } from "../../ui/format";

type Namer = (combination: Combination) => string;

/** Below this ratio, a lead is given in per cent. */
const LARGE_RATIO = 1.5;
const twoDigits = (value: number) => formatNumber(Number(value.toPrecision(2)));

/** How far the winner's mean lies under a rival's: "3.2 times lower", "12% lower", "0.004 lower". */
export function leadWords({ ratio, gap }: Rival): string {
  if (gap === 0) return "the same";
  if (ratio === null) return `${formatNumber(gap)} lower`;
  return ratio < LARGE_RATIO ? `${twoDigits(100 * (1 - 1 / ratio))}% lower` : `${twoDigits(ratio)} times lower`;
}

export const pWords = (p: number) => (p < 0.001 ? "p < 0.001" : `p = ${Number(p.toPrecision(p < 0.01 ? 1 : 2))}`);

function chanceWords({ evidence, trials, rivals }: Contest, next: Rival, nameOf: Namer): string {
  if (evidence === "sameLog")
    return "All trials use the same log, so they cannot say whether that is more than chance.";
  if (next.pValue === null)
    return `${trials === 1 ? "One trial" : counted(trials, "trial")} cannot tell that from chance: run ${catalogue.leastTrials} or more.`;
  const record = `${formatNumber(next.wins)} of ${counted(trials, "trial")}, ${pWords(next.pValue)}`;
  if (!next.beyondChance) return `That could be chance (${record}).`;
  const close = rivals.filter(({ beyondChance }) => !beyondChance);
  const others = close.length === 1 && close[0] ? nameOf(close[0].combination) : `${close.length} others`;
  return `That is more than chance (${record})${close.length > 0 ? `, but its lead over ${others} could be chance` : ""}.`;
}

/** A heading and what backs it. A learner has "won" only if all its leads are more than chance. */
export function contestWords(contest: Contest, measure: string, nameOf: Namer): [heading: string, rest: string] {
  const { winner, rivals } = contest;
  const [next] = rivals;
  if (!next) return ["", ""];
  const [first, second] = [nameOf(winner), nameOf(next.combination)];
  if (next.gap === 0) return ["A tie.", `${first} and ${second} have the same ${measure}.`];
  return [
    `${first} ${rivals.every(({ beyondChance }) => beyondChance) ? "won" : "is ahead"}.`,
    `Its ${measure} is ${leadWords(next)} than that of ${second}. ${chanceWords(contest, next, nameOf)}`,
  ];
}
