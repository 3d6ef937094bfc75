// All long work goes through here: trials, plans, fits and baselines. A worker holds one job, and does it in slices.
import { effect, signal, untracked } from "@preact/signals";
import { messageOf } from "../ui/format";
import { type EngineWorker, WorkerFailure, type WorkerKind } from "./EngineWorker";
import { leaseWorker, releaseWorker } from "./pool";
import { until } from "./until";

export const SLICE_MS = 40;
/** How often a job is tried, each time on a new worker, before it is given up. */
const ATTEMPTS = 3;

/** If its worker dies, a job starts again on another, so a report that comes twice must count once. */
export interface Job {
  /** Completes the words "… was given up". */
  name: string;
  /** The kind of worker that it needs, if not a plain one. */
  kind?(): Promise<WorkerKind>;
  /** Makes this the worker's job. */
  start(worker: EngineWorker): Promise<unknown>;
  /** Does one slice of the work, and takes in its report. */
  slice(worker: EngineWorker): Promise<{ finished: boolean }>;
  /**
   * The next slice is sent before the last is answered, so that the worker need not wait while the main thread draws.
   * `start` must then be a single call, and a slice after the end must do no harm.
   */
  pipelined?: boolean;
  /** These two read signals. A paused job keeps its worker, and a cancelled one gives it up at once. */
  isPaused?(): unknown;
  isCancelled?(): unknown;
  /** Fetches the result of the finished job. */
  collect?(worker: EngineWorker): Promise<unknown>;
  /** Keeps the finished job on its worker, to be questioned, until the promise resolves. The queue goes on meanwhile. */
  keep?(worker: EngineWorker): Promise<void> | undefined;
  /** Both are given sentences for the user. */
  onRestart?(notice: string): void;
  onFailure(reason: string, cause: unknown): void;
}

async function runSlices(job: Job, worker: EngineWorker, released: AbortSignal): Promise<true> {
  let finished = false;
  const sendSlices = async () => {
    while (!finished && !released.aborted) {
      if (job.isPaused?.() && worker.alive) await until(() => !job.isPaused?.() || worker.failure.value, released);
      else if ((await job.slice(worker)).finished) finished = true;
    }
  };
  const started = job.start(worker);
  await (job.pipelined ? Promise.all([started, sendSlices(), sendSlices()]) : started.then(sendSlices));
  if (!released.aborted) await job.collect?.(worker);
  return true;
}

/** Gives false if the job was cancelled before its end. `onKept` is called if it stays on its worker after that. */
async function runJob(job: Job, onKept: () => void): Promise<boolean> {
  const isCancelled = () => job.isCancelled?.();
  await until(() => !job.isPaused?.() || isCancelled());
  const kind = await job.kind?.().catch((error) => job.onFailure(messageOf(error), error));
  if (job.kind && !kind) return true;
  for (let attempt = 1; !isCancelled(); attempt++) {
    const [worker, released] = [leaseWorker(kind || undefined), new AbortController()];
    try {
      const finished = await Promise.race([
        runSlices(job, worker, released.signal),
        until(isCancelled, released.signal),
      ]);
      const kept = finished && job.keep?.(worker);
      if (!kept) return finished === true;
      onKept();
      await kept;
      if (!worker.alive) throw worker.failure.peek();
      return true;
    } catch (error) {
      if (error instanceof WorkerFailure && attempt < ATTEMPTS) {
        job.onRestart?.(`${error.message} It was replaced and its work started again; finished results are kept.`);
        continue;
      }
      const advice = ` After ${ATTEMPTS} tries, ${job.name} was given up. Try fewer steps or a smaller model.`;
      job.onFailure(messageOf(error) + (error instanceof WorkerFailure ? advice : ""), error);
      return true;
    } finally {
      released.abort();
      await releaseWorker(worker);
    }
  }
  return false;
}

interface QueueRules<Item> {
  /** How many jobs may run at once. It may read signals. */
  limit(): number;
  /** Nothing, for an item that is no longer wanted. */
  jobOf(item: Item): Job | undefined;
  /** The place in `waiting` of the item to start next, if not the first. `ended` has just left a worker idle. */
  choose?(waiting: readonly Item[], running: readonly Item[], ended?: Item): number;
}

/** Runs a bounded number of jobs at once. The item of a job that is cancelled goes back to the front. */
export class JobQueue<Item> {
  /** The number of items that are waiting or running. */
  readonly length = signal(0);
  private readonly running: Item[] = [];

  constructor(
    private waiting: Item[],
    private readonly rules: QueueRules<Item>,
  ) {
    effect(() => {
      rules.limit();
      untracked(() => this.fill());
    });
  }

  add(item: Item): void {
    this.waiting.push(item);
    this.fill();
  }

  /** Makes an item the next, unless it is running. */
  prioritise(item: Item): void {
    this.putFirst(item);
    this.fill();
  }

  /** Runs `job` in the place of an item's usual one, whatever the limit. */
  startNow(item: Item, job: Job): void {
    this.waiting = this.waiting.filter((other) => other !== item);
    this.start(item, job);
    this.fill();
  }

  private putFirst(item: Item): void {
    if (!this.running.includes(item)) this.waiting = [item, ...this.waiting.filter((other) => other !== item)];
  }

  private fill(ended?: Item): void {
    const { limit, jobOf, choose } = this.rules;
    while (this.running.length < limit()) {
      const [item] = this.waiting.splice(choose?.(this.waiting, this.running, ended) ?? 0, 1);
      if (item === undefined) break;
      const job = jobOf(item);
      if (job) this.start(item, job);
    }
    this.length.value = this.waiting.length + this.running.length;
  }

  private async start(item: Item, job: Job): Promise<void> {
    this.running.push(item);
    const ended = await new Promise((resolve) => runJob(job, () => resolve(true)).then(resolve));
    this.running.splice(this.running.indexOf(item), 1);
    if (!ended) this.putFirst(item);
    this.fill(item);
  }
}

/** A queue for jobs that are added one by one, and forgotten once they are cancelled. */
export const queueOfJobs = (limit: number) =>
  new JobQueue<Job>([], { limit: () => limit, jobOf: (job) => (job.isCancelled?.() ? undefined : job) });
