import { signal } from "@preact/signals";
import type { Arguments, Method, Reply } from "./EngineWorker";
import { EngineWorker, plainWorkers, WorkerFailure } from "./EngineWorker";

const MOST_WORKERS = 16;
/** A worker that has grown past this is not kept, because only ending it gives the memory back. */
const RETIRE_BYTES = 256 * 2 ** 20;
/** How long a released worker may take to finish its slice before it is ended instead. */
const GRACE_MS = 250;

function chooseWorkerCount(): number {
  const asked = Number(new URLSearchParams(location.search).get("workers"));
  const cores = navigator.hardwareConcurrency || 2;
  // Where cores are plentiful, one is left for drawing.
  return Math.min(MOST_WORKERS, Number.isInteger(asked) && asked > 0 ? asked : cores - Number(cores > 4));
}

/** How many trials run at once. `?workers=N`, before the `#` of the address, sets it. */
export const workerCount = chooseWorkerCount();

type Source = (worker: EngineWorker) => Promise<unknown>;

/** The user's own domains and logs, by name. A name's value changes when its source is replaced. */
export const userSources = signal<ReadonlyMap<string, Source>>(new Map());

const sourcesGiven = new WeakMap<EngineWorker, Set<Source>>();
/** Of every kind, with the latest last. */
let idle: EngineWorker[] = [];

/** Calls are answered in order, so the worker has the sources before anything that is asked of it later. */
function withSources(worker: EngineWorker): EngineWorker {
  const sources = userSources.peek();
  const given = sourcesGiven.get(worker) ?? new Set();
  // Each source was accepted when it was opened. Should this worker fail on one, its next call says why.
  for (const source of sources.values()) if (!given.has(source)) source(worker).catch(() => {});
  sourcesGiven.set(worker, new Set(sources.values()));
  return worker;
}

/** Starts the workers that the first run will want, and resolves once the engine answers. */
export function startEngine(): Promise<unknown> {
  const answered = ask("endWork");
  while (idle.length <= workerCount) idle.push(new EngineWorker());
  return answered;
}

/** A worker for the caller alone, until it is released. */
export function leaseWorker(kind = plainWorkers): EngineWorker {
  const worker = idle.findLast((other) => other.alive && other.kind === kind);
  idle = idle.filter((other) => other.alive && other !== worker);
  return withSources(worker ?? new EngineWorker(kind));
}

export async function releaseWorker(worker: EngineWorker): Promise<void> {
  const deadline = setTimeout(() => worker.end(), GRACE_MS);
  const wasBusy = worker.busy;
  const emptied = worker.call("endWork").catch(() => {});
  if (wasBusy) await emptied;
  clearTimeout(deadline);
  worker.onPrint = undefined;
  const isFree = worker.alive && !(wasBusy && worker.busy);
  if (isFree && worker.memoryBytes < RETIRE_BYTES) idle.push(worker);
  else worker.end();
  if (idle.length > workerCount + 1) idle.shift()?.end();
}

/** Tries once more if the worker dies. */
const withRetry = <Result>(attempt: () => Promise<Result>) =>
  attempt().catch((error) => (error instanceof WorkerFailure ? attempt() : Promise.reject(error)));

/** Makes a slow call on a worker of its own. An abort ends the worker, which fails the call that is under way. */
export function withWorker<Result>(work: (worker: EngineWorker) => Promise<Result>, abort?: AbortSignal) {
  return withRetry(async () => {
    abort?.throwIfAborted();
    const worker = leaseWorker();
    const end = () => worker.end();
    abort?.addEventListener("abort", end);
    try {
      return await work(worker);
    } finally {
      abort?.removeEventListener("abort", end);
      releaseWorker(worker);
    }
  });
}

/** Asks one worker that runs no jobs, and that is started when it is first needed. */
function asker() {
  let worker: EngineWorker | undefined;
  return <Name extends Method>(method: Name, ...args: Arguments<Name>): Reply<Name> =>
    withRetry(() => {
      if (!worker?.alive) worker = new EngineWorker();
      return withSources(worker).call(method, ...args);
    });
}

/** Asks the engine a quick question. A slow one is for `withWorker`. */
export const ask = asker();
/** An analysis stays open on a worker of its own, since decoding a long log would hold up the address. */
export const askAboutAnalysis = asker();
