// The analysis of one log: its tasks on the worker pool, and their results as they come.
import { computed, signal } from "@preact/signals";
import { changeLink } from "../../engine/links";
import { askAboutAnalysis, workerCount } from "../../engine/pool";
import { type Job, JobQueue, SLICE_MS } from "../../engine/scheduler";
import { messageOf } from "../../ui/format";
import { Progress } from "../runs/Progress";

let made = 0;

export class LogAnalysis {
  /** Tells the engine which analysis it has open. */
  readonly key = String(++made);
  readonly link: string;
  /** By task, once their number is known. */
  readonly results = signal<(Blob | null)[]>();
  readonly progress = signal<Progress>();
  readonly problem = signal<string>();
  /** That a worker was replaced. */
  readonly notice = signal<string>();
  readonly isPaused = signal(false);
  /** Another analysis has the workers, or its log is gone. */
  readonly isSetAside = signal(false);
  readonly isFinished = computed(() => this.results.value?.every(Boolean) ?? false);
  /** The steps that its timeline spans, unless that is all of them. */
  readonly span = signal<[number, number]>();
  /** The steps that it draws a box round. */
  readonly marked = signal<[number, number]>();
  /** What the forecast is of. By default that is the last episode, and the first action. */
  readonly forecast = signal<{ episode?: number; action?: number }>({});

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

  private start(count: number): void {
    const progress = new Progress(count);
    this.progress.value = progress;
    this.results.value = Array(count).fill(null);
    for (const wait of [this.isPaused, this.isSetAside]) wait.subscribe(() => progress.restartClock());
    const limit = () => (this.isStopped() ? 0 : workerCount);
    new JobQueue([...Array(count).keys()], { limit, jobOf: (task) => this.jobOf(task) });
  }

  private isStopped = () => this.isSetAside.value || this.problem.value;

  /** A task that is cancelled gives up its worker, and goes back to the queue. */
  private jobOf(task: number): Job {
    return {
      name: "the analysis",
      pipelined: true,
      start: (worker) => worker.call("startTask", this.link, task),
      slice: async (worker) => {
        const share = await worker.call("advanceTask", SLICE_MS);
        this.progress.value?.update(task, share ?? 1);
        return { finished: share === null };
      },
      collect: async (worker) => {
        const result = await worker.call("finishTask");
        this.results.value = this.results.value?.map((other, place) => (place === task ? result : other));
      },
      isPaused: () => this.isPaused.value,
      isCancelled: this.isStopped,
      onRestart: (notice) => (this.notice.value = notice),
      onFailure: (reason) => (this.problem.value = reason),
    };
  }
}
