import { computed, signal } from "@preact/signals";
import type { Outline } from "../../engine/generated/types";
import { messageOf } from "../../ui/format";
import type { Progress } from "./Progress";
import { Run } from "./Run";

/** Some experiments, run one after another. Cancelling one cancels those after it. */
export class RunSequence {
  readonly runs = signal<Run[]>([]);
  readonly refusal = signal<string>();
  /** The run under way or, once all are over, the one that says how they ended. */
  readonly current = computed(() => {
    const runs = this.runs.value;
    return runs.find((run) => !run.over) ?? runs.find((run) => run.state.value !== "finished") ?? runs.at(-1);
  });
  /** Over all the runs. They differ too much in cost for the time left to be known before the last. */
  readonly progress = computed(() => {
    const parts = this.runs.value.map((run) => run.progress);
    const total = (count: (part: Progress) => number) => parts.reduce((sum, part) => sum + count(part), 0);
    const jobCount = total((part) => part.jobCount);
    return {
      jobCount,
      jobsDone: computed(() => total((part) => part.jobsDone.value)),
      share: computed(() => total((part) => (part.share.value * part.jobCount) / jobCount)),
      secondsLeft: computed(() => parts.at(-1)?.secondsLeft.value),
    };
  });
  private readonly opened: Promise<unknown>;

  constructor(outlines: Promise<Outline[]>, paused: boolean) {
    this.opened = outlines.then(
      (outlines) => {
        this.chain(outlines.map((outline, index) => new Run(outline, { paused: paused || index > 0 })));
      },
      (error) => (this.refusal.value = messageOf(error)),
    );
  }

  /** It stays paused when it is brought back. */
  async suspend(): Promise<void> {
    await this.opened;
    this.current.peek()?.pause();
    for (const run of this.runs.peek()) run.suspend();
  }

  async reactivate(): Promise<void> {
    await this.opened;
    for (const run of this.runs.peek()) run.reactivate();
  }

  async dispose(): Promise<void> {
    await this.opened;
    for (const run of this.runs.peek()) run.dispose();
  }

  private async chain(runs: Run[]): Promise<void> {
    this.runs.value = runs;
    for (const [index, run] of runs.entries()) {
      await run.ended();
      if (run.state.value === "cancelled") runs[index + 1]?.cancel();
      else runs[index + 1]?.resume();
    }
  }
}
