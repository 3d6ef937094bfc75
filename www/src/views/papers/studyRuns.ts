// A study's runs outlive the view, and each size of each study has its own. So does the experiment of each claim.
// Only the user's Run or Reset replaces one.

import { signal } from "@preact/signals";
import type { Study, StudySize } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { RunSequence } from "../../state/runs/RunSequence";

/** What is run: a study at one size, or the link of one of its claims. */
export type Rerun =
  { study: Study; size: StudySize; link?: undefined } | { study: Study; size?: undefined; link: string };

/** The one that was on show last comes first. */
const studyRuns = signal<(Rerun & { sequence: RunSequence })[]>([]);

export const runsOf = ({ study, size, link }: Rerun) =>
  studyRuns.value.find((one) => one.study === study && one.size === size && one.link === link)?.sequence;

export const lastStudy = () => studyRuns.value[0]?.study;
export const lastSize = (study: Study) =>
  studyRuns.value.find((one) => one.study === study && one.size)?.size ?? "quick";

const outlinesOf = ({ study, size, link }: Rerun) =>
  size ? ask("studyOutlines", study, size) : Promise.all([ask("readLink", link)]);

/** Starts the runs if there are none. Only the one on show has workers. */
export function showRerun(rerun: Rerun, paused: boolean): void {
  const sequence = runsOf(rerun) ?? new RunSequence(outlinesOf(rerun), paused);
  const others = studyRuns.value.filter((one) => one.sequence !== sequence);
  for (const other of others) other.sequence.suspend();
  sequence.reactivate();
  studyRuns.value = [{ ...rerun, sequence }, ...others];
}

export function restart(rerun: Rerun, paused: boolean): void {
  const earlier = runsOf(rerun);
  earlier?.dispose();
  studyRuns.value = studyRuns.value.map((one) =>
    one.sequence === earlier ? { ...one, sequence: new RunSequence(outlinesOf(rerun), paused) } : one,
  );
}
