// A study's runs outlive the view, and each size of each study has its own. Only the user's Run or Reset replaces one.

import { signal } from "@preact/signals";
import type { Study, StudySize } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { RunSequence } from "../../state/runs/RunSequence";

interface StudyRuns {
  study: Study;
  size: StudySize;
  sequence: RunSequence;
}

/** The one that was on show last comes first. */
const studyRuns = signal<StudyRuns[]>([]);

export const runsOf = (study: Study, size: StudySize) =>
  studyRuns.value.find((one) => one.study === study && one.size === size)?.sequence;

export const lastStudy = () => studyRuns.value[0]?.study;
export const lastSize = (study: Study) => studyRuns.value.find((one) => one.study === study)?.size ?? "quick";

const start = (study: Study, size: StudySize, paused: boolean) =>
  new RunSequence(ask("studyOutlines", study, size), paused);

/** Starts the runs if there are none. Only the one on show has workers. */
export function showStudy(study: Study, size: StudySize, paused: boolean): void {
  const sequence = runsOf(study, size) ?? start(study, size, paused);
  const others = studyRuns.value.filter((one) => one.sequence !== sequence);
  for (const other of others) other.sequence.suspend();
  sequence.reactivate();
  studyRuns.value = [{ study, size, sequence }, ...others];
}

export function restart(study: Study, size: StudySize, paused: boolean): void {
  const earlier = runsOf(study, size);
  earlier?.dispose();
  studyRuns.value = studyRuns.value.map((one) =>
    one.sequence === earlier ? { ...one, sequence: start(study, size, paused) } : one,
  );
}
