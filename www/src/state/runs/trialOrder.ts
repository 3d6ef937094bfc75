import type { Combination } from "../../engine/generated/types";

/**
 * Chooses a run's next job. First trials go first, so that every curve starts early. After them a worker keeps to the
 * data that it has just made, and then moves to data that no other is making.
 */
export function trialOrder(combinations: Combination[]) {
  const count = combinations.length;
  const shareData = (job: number, other: number) =>
    Math.floor(job / count) === Math.floor(other / count) &&
    combinations[job % count]?.domain === combinations[other % count]?.domain;
  return (waiting: readonly number[], running: readonly number[], ended?: number): number => {
    if ((waiting[0] ?? 0) < count) return 0;
    const same = ended === undefined ? -1 : waiting.findIndex((job) => shareData(job, ended));
    const isUnclaimed = (job: number) => !running.some((other) => shareData(job, other));
    return same >= 0 ? same : Math.max(0, waiting.findIndex(isUnclaimed));
  };
}
