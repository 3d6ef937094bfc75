import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { OfflineError } from "../../engine/generated/types";
import { changeLink } from "../../engine/links";
import { queueOfJobs } from "../../engine/scheduler";
import type { FocusTrial } from "./FocusTrial";

/** Each sample comes after this share more work than the last, which spaces them evenly on a log axis. */
const GROWTH = 0.25;

const queue = queueOfJobs(1);

/** Repeats the last fit of the focus trial, and gives the model's error after each number of moves so far. */
export function useEarlyStopping(focus: FocusTrial) {
  const [errors, setErrors] = useState<ReadonlyMap<number, OfflineError>>(new Map());
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    const closed = signal(false);
    let moves = 0;
    setErrors(new Map());
    setProblem(undefined);
    queue.add({
      name: "this chart",
      start(worker) {
        moves = 0;
        return worker.call("startTrial", changeLink(focus.link, { checkpoints: "last" }), focus.jobIndex);
      },
      async slice(worker) {
        const count = Math.ceil((moves + 1) * GROWTH);
        const [report, error] = await Promise.all([worker.call("step", count), worker.call("interimError")]);
        const done = moves + count;
        moves = done;
        if (error && !closed.value) setErrors((earlier) => new Map(earlier).set(done, error));
        return report;
      },
      isCancelled: () => closed.value,
      onFailure: setProblem,
    });
    return () => {
      closed.value = true;
    };
  }, [focus]);
  return { errors, problem };
}
