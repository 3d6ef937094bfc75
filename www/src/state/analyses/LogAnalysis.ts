// The analysis of one log: its tasks on the worker pool, and their results as they come.
import { computed, signal } from "@preact/signals";
import { changeLink } from "../../engine/links";
import { askAboutAnalysis, workerCount } from "../../engine/pool";
import { queueOfJobs, SLICE_MS } from "../../engine/scheduler";
import { messageOf } from "../../ui/format";

let made = 0;

export class LogAnalysis {
  /** Tells the engine which analysis it has open. */
  readonly key = String(++made);
  readonly link: string;
  /** By task, once their number is known. */
  readonly results = signal<(Blob | null)[]>();
  /** From 0 to 1. */
  readonly progress = signal(0);
  readonly problem = signal<string>();
  readonly isPaused = signal(false);
  /** Another analysis is in view, and has the workers. */
  readonly isSetAside = signal(false);
  readonly isFinished = computed(() => this.results.value?.every(Boolean) ?? false);
  /** The steps that its timeline spans, unless that is all of them. */
  readonly span = signal<[number, number]>();
  private readonly isDisposed = signal(false);

  constructor(
    readonly domain: string,
    seed: string,
  ) {
    this.link = changeLink("#", { domain, seed, view: "data" });
    askAboutAnalysis("analysisTasks", this.link).then(
      (count) => this.start(count),
      (error) => (this.problem.value = messageOf(error)),
    );
  }

  dispose(): void {
    this.isDisposed.value = true;
  }

  private start(count: number): void {
    const [queue, shares] = [queueOfJobs(workerCount), Array<number>(count).fill(0)];
    this.results.value = shares.map(() => null);
    for (const task of shares.keys())
      queue.add({
        name: "the analysis",
        pipelined: true,
        start: (worker) => worker.call("startTask", this.link, task),
        slice: async (worker) => {
          const share = await worker.call("advanceTask", SLICE_MS);
          shares[task] = share ?? 1;
          this.progress.value = shares.reduce((sum, share) => sum + share) / count;
          return { finished: share === null };
        },
        collect: async (worker) => {
          const result = await worker.call("finishTask");
          this.results.value = this.results.value?.map((other, place) => (place === task ? result : other));
        },
        isPaused: () => this.isPaused.value || this.isSetAside.value,
        isCancelled: () => this.isDisposed.value || this.problem.value,
        onFailure: (reason) => (this.problem.value = reason),
      });
  }
}
