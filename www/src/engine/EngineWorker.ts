import { signal } from "@preact/signals";
import { messageOf } from "../ui/format";
import { engineModule } from "./module";
import type { Call, CallResult, CodeNotice, Printed, WorkerCalls } from "./serve";
import BlobWorker from "./worker?worker&inline";

export type Method = keyof WorkerCalls;
export type Arguments<Name extends Method> = Parameters<WorkerCalls[Name]>;
export type Reply<Name extends Method> = Promise<ReturnType<WorkerCalls[Name]>>;

/** The worker is gone, as opposed to the engine refusing a call. */
export class WorkerFailure extends Error {}

export interface WorkerKind {
  spawn(): Worker;
  /** The engine's comes first. */
  modules(): Promise<WebAssembly.Module[]>;
}

export const plainWorkers: WorkerKind = { spawn: () => new BlobWorker(), modules: () => Promise.all([engineModule()]) };

/** How long past its time limit the user's code has to stop by itself, which tells its line. */
const OVERRUN_MS = 2000;

interface Caller {
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

function describeCrash(error: string, memoryBytes: number): string {
  const held = `${Math.round(memoryBytes / 2 ** 20)} MB`;
  return `A worker ran out of memory or hit a fault while it held ${held} (${error}).`;
}

/** One worker with its own instance of the engine. Calls are answered in order. Nothing else touches `postMessage`. */
export class EngineWorker {
  /** Wasm memory never shrinks, so this is the most that the worker has needed. */
  memoryBytes = 0;
  /** Why the worker is gone, once it is. */
  readonly failure = signal<Error>();
  onPrint?: (printed: Printed) => void;
  private readonly worker: Worker;
  private readonly waiting = new Map<number, Caller>();
  private readonly started: Promise<void>;
  private callCount = 0;
  private unanswered = 0;
  private watchdog?: ReturnType<typeof setTimeout>;

  constructor(readonly kind = plainWorkers) {
    this.worker = this.spawn();
    this.started = this.start();
  }

  get alive(): boolean {
    return this.failure.peek() === undefined;
  }

  get busy(): boolean {
    return this.unanswered > 0;
  }

  call<Name extends Method>(method: Name, ...args: Arguments<Name>): Reply<Name> {
    this.unanswered++;
    return this.started
      .then(() => this.send<ReturnType<WorkerCalls[Name]>>(method, args))
      .finally(() => this.unanswered--);
  }

  /** Stops the worker at once. Calls that are still waiting fail with `reason`. */
  end(reason = "The worker was stopped."): void {
    this.fail(new WorkerFailure(reason));
  }

  private fail(cause: Error): void {
    const failure = this.failure.peek() ?? cause;
    clearTimeout(this.watchdog);
    this.worker.terminate();
    for (const { reject } of this.waiting.values()) reject(failure);
    this.waiting.clear();
    this.failure.value = failure;
  }

  private spawn(): Worker {
    const worker = this.kind.spawn();
    worker.onmessage = ({ data }) => ("id" in data ? this.receive(data) : this.notice(data));
    worker.onerror = (event) => {
      event.preventDefault();
      this.end(`A worker failed (${event.message ?? "it could not start"}).`);
    };
    return worker;
  }

  private start(): Promise<void> {
    // A worker that is killed fires no event, but it does let go of its lock.
    const lockName = `psr-worker-${Math.random()}`;
    const stopped = () => this.end("A worker was stopped by the browser.");
    const started = this.kind.modules().then(async (compiled) => {
      if (await this.send<boolean>("start", [compiled, lockName]))
        navigator.locks.request(lockName, stopped).catch(() => {});
    });
    // Each call reports a failed start; with no call there is no one to tell.
    started.catch((error) => this.end(messageOf(error)));
    return started;
  }

  private send<Value>(method: Call["method"], args: unknown[]): Promise<Value> {
    return new Promise((resolve, reject) => {
      if (!this.alive) throw this.failure.peek();
      const call = { id: this.callCount++, method, args };
      this.worker.postMessage(call);
      this.waiting.set(call.id, { resolve, reject });
    });
  }

  private notice(notice: CodeNotice): void {
    if ("printed" in notice) this.onPrint?.(notice.printed);
    else {
      clearTimeout(this.watchdog);
      // This is no `WorkerFailure`, since another worker would fare no better.
      const stop = () => this.fail(new Error(notice.otherwise));
      this.watchdog = setTimeout(stop, Math.min(1000 * notice.seconds + OVERRUN_MS, 2 ** 31 - 1));
    }
  }

  private receive(result: CallResult): void {
    clearTimeout(this.watchdog);
    this.memoryBytes = result.memoryBytes;
    if ("error" in result && result.crashed) this.end(describeCrash(result.error.message, result.memoryBytes));
    const caller = this.waiting.get(result.id);
    this.waiting.delete(result.id);
    if ("error" in result) caller?.reject(Object.assign(new Error(), result.error));
    else caller?.resolve(result.value as never);
  }
}
