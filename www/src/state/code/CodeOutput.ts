import { signal } from "@preact/signals";
import type { Combination, ErrorReport } from "../../engine/generated/types";
import type { Printed } from "../../engine/serve";

/** What one fit, and the predictions after it, printed. */
export interface Printout {
  combination: Combination;
  steps: number;
  lines: string[];
}

/** A sweep can make a thousand fits. */
const MOST_PRINTOUTS = 30;

/** What the code of a run has printed in its first trials, and why it failed. */
export class CodeOutput {
  readonly printouts = signal<Printout[]>([]);
  /** By the learner's label. */
  readonly faults = signal<ReadonlyMap<string, ErrorReport>>(new Map());

  /** A trial that is run again prints the same lines in the same places. */
  print(combination: Combination, { text, steps, place }: Printed): void {
    const printouts = this.printouts.peek();
    const index = printouts.findIndex((one) => one.combination === combination && one.steps === steps);
    const lines = (printouts[index]?.lines ?? []).toSpliced(place, 1, text);
    if (index >= 0) this.printouts.value = printouts.with(index, { combination, steps, lines });
    else if (printouts.length < MOST_PRINTOUTS) this.printouts.value = [...printouts, { combination, steps, lines }];
  }

  fail(learner: string, fault: ErrorReport): void {
    if (!this.faults.peek().has(learner)) this.faults.value = new Map(this.faults.peek()).set(learner, fault);
  }
}
