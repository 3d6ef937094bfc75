import { type EngineWorker, WorkerFailure } from "../../engine/EngineWorker";
import { leaseWorker, releaseWorker, workerCount } from "../../engine/pool";
import type { Report } from "../../engine/types";
import { sleep, until } from "../../engine/until";
import { messageOf } from "../../ui/format";
import type { FocusTrial } from "./FocusTrial";
import type { Run } from "./Run";

const SLICE_MS = 40;
const REST_MS = { slow: 50, stepwise: 600 };
/** Slow motion gains this share with each move, so that it crosses a log axis at a steady rate. */
const SLOW_GROWTH = 0.035;
/** How often a job is tried, each time on a new worker, before its combination is given up. */
const ATTEMPTS = 3;

/** Hands a run's jobs to workers. A lane is one job at a time, and there are as many lanes as workers. */
export class Scheduler {
  /** The next job is at the end. */
  private queue: number[];
  private readonly givenUp = new Set<number>();
  /** The jobs under way. */
  private readonly lanes: number[] = [];

  constructor(private readonly run: Run) {
    const { jobCount } = run.progress;
    this.queue = Array.from({ length: jobCount }, (_, index) => jobCount - 1 - index);
  }

  /** `freed` is the job whose worker has just become free. */
  fillLanes(freed?: number): void {
    if (this.run.isSuspended.peek()) return;
    while (!this.run.over && this.lanes.length < workerCount) {
      const job = this.takeJob(freed);
      if (job === undefined) break;
      if (!this.run.progress.isDone(job) && !this.givenUp.has(this.combinationOf(job))) this.runJob(job);
    }
    if (this.lanes.length === 0) this.conclude();
  }

  /**
   * First trials go first, so that every curve starts early. After them a worker keeps to the data that it has
   * just made, and then moves to data that no other is making.
   */
  private takeJob(freed?: number): number | undefined {
    const next = this.queue.at(-1);
    if (next === undefined || next === this.combinationOf(next)) return this.queue.pop();
    const unclaimed = (job: number) => !this.lanes.some((other) => this.shareData(job, other));
    const same = freed === undefined ? -1 : this.queue.findLastIndex((job) => this.shareData(job, freed));
    // With no such job the index is -1, which takes the next in line.
    return this.queue.splice(same >= 0 ? same : this.queue.findLastIndex(unclaimed), 1)[0];
  }

  private shareData(job: number, other: number): boolean {
    const { combinations } = this.run.outline;
    const [mine, theirs] = [this.combinationOf(job), this.combinationOf(other)];
    return job - mine === other - theirs && combinations[mine]?.domain === combinations[theirs]?.domain;
  }

  /** Runs the focus trial on a worker that it then keeps. Should that worker die, the trial is run again. */
  async keepAlive(focus: FocusTrial): Promise<void> {
    const job = focus.jobIndex;
    const retired = () => focus.retired.value;
    this.queue = this.queue.filter((waiting) => waiting !== job);
    this.lanes.push(job);
    this.withRetries(job, retired, async (worker) => {
      await worker.call("startTrial", this.run.link, job);
      focus.worker.value = worker;
      await this.advanceFocus(worker, focus);
      await until(() => worker.failure.value || retired());
      if (worker.failure.value) throw worker.failure.value;
    }).then(() => focus.retire());

    await until(() => focus.report.value?.finished || retired());
    this.leaveLane(job);
  }

  private async runJob(job: number): Promise<void> {
    const { run } = this;
    const isFirstTrial = job === this.combinationOf(job);
    const mayGo = () =>
      run.state.value === "running" && (isFirstTrial || run.speed.value === "full" || !this.focusIsUnderWay());
    const unwanted = () => run.over || run.isSuspended.value;
    this.lanes.push(job);
    await until(() => mayGo() || unwanted());
    await this.withRetries(job, unwanted, async (worker, takenAway) => {
      // The worker always has its next slice in hand, so it need not wait while the main thread draws.
      const slice = () => worker.call("advance", SLICE_MS).then((report) => run.record(job, report));
      const done = () => run.progress.isDone(job) || unwanted() || takenAway.aborted;
      const keepAsking = async () => {
        do {
          await slice();
          await until(() => done() || mayGo(), takenAway);
        } while (!done());
      };
      await Promise.all([worker.call("startTrial", run.link, job), keepAsking(), keepAsking()]);
    });
    this.leaveLane(job);
  }

  private async advanceFocus(worker: EngineWorker, focus: FocusTrial): Promise<void> {
    const { run } = this;
    const stopped = () => focus.retired.value || worker.failure.value;
    const move = async (report: Promise<Report>) => run.record(focus.jobIndex, await report, focus);
    await move(worker.call("step", 0));
    for (let moves = 0; ; ) {
      // Once the run has ended by itself, a trial that comes into focus catches up unasked.
      await until(
        () => stopped() || focus.report.value?.finished || !["paused", "cancelled"].includes(run.playState.value),
      );
      if (stopped() || focus.report.value?.finished) return;
      const speed = run.playState.value === "running" ? run.speed.value : "full";
      if (speed === "full") {
        await move(worker.call("advance", SLICE_MS));
      } else {
        const count = speed === "slow" ? Math.ceil((moves + 1) * SLOW_GROWTH) : 1;
        moves += count;
        await Promise.all([move(worker.call("step", count)), sleep(REST_MS[speed])]);
      }
    }
  }

  /** Does `work` on a leased worker, and on a new one if that fails. The worker is taken away once `unwanted` holds. */
  private async withRetries(
    job: number,
    unwanted: () => boolean,
    work: (worker: EngineWorker, takenAway: AbortSignal) => Promise<void>,
  ) {
    for (let attempt = 1; !unwanted(); attempt++) {
      const worker = leaseWorker();
      const abandon = new AbortController();
      try {
        return await Promise.race([work(worker, abandon.signal), until(unwanted, abandon.signal)]);
      } catch (error) {
        if (!(error instanceof WorkerFailure) || attempt === ATTEMPTS) return this.giveUp(job, error);
        this.run.reportProblem(
          `${error.message} It was replaced and its trial started again; finished trials are kept.`,
        );
      } finally {
        abandon.abort();
        await releaseWorker(worker);
      }
    }
  }

  private giveUp(job: number, error: unknown): void {
    this.givenUp.add(this.combinationOf(job));
    const { learner, domain } = this.run.outline.combinations[this.combinationOf(job)] ?? {};
    const advice = `After ${ATTEMPTS} tries, ${learner} on ${domain} was given up. Try fewer steps or a smaller model.`;
    this.run.reportProblem(error instanceof WorkerFailure ? `${error.message} ${advice}` : messageOf(error));
  }

  private focusIsUnderWay(): boolean {
    const focus = this.run.focus.value;
    return focus !== undefined && !focus.retired.value && !focus.report.value?.finished;
  }

  private combinationOf(job: number): number {
    return job % this.run.outline.combinations.length;
  }

  /** A job that was cut short goes back to the front of the queue. */
  private leaveLane(job: number): void {
    if (!this.run.progress.isDone(job)) this.queue.push(job);
    this.lanes.splice(this.lanes.indexOf(job), 1);
    this.fillLanes(job);
  }

  private async conclude(): Promise<void> {
    const { run } = this;
    await run.scores.flush();
    if (run.over || this.lanes.length > 0) return;
    run.progress.publish();
    run.state.value = run.progress.jobsDone.peek() === run.progress.jobCount ? "finished" : "failed";
  }
}
