// The worker's side of the bridge: it answers each call with a value or an error.
import { Engine, initSync } from "../../wasm/psr_wasm";
import { reportOf } from "./errors";
import type { Calls, ErrorReport } from "./generated/types";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

/** These need no engine, but would hold up the page. */
const fileCalls = {
  copyFile: (content: Blob) => new Blob([bytesOf(content)]),
  sameBytes(one: Blob, other: Blob): boolean {
    const [first, second] = [bytesOf(one), bytesOf(other)];
    return first.length === second.length && first.every((byte, index) => byte === second[index]);
  },
};

export type WorkerCalls = Calls & typeof fileCalls;

export interface Call {
  id: number;
  method: keyof WorkerCalls | "start";
  args: unknown[];
}

export type CallResult = { id: number; memoryBytes: number } & (
  | { value: unknown }
  | { error: ErrorReport; crashed: boolean }
);

/** A line of `console.log`, with the steps of its fit and its place among the lines of that. */
export interface Printed {
  text: string;
  steps: number;
  place: number;
}

/** What a worker says while the user's code runs. If it is then silent for so many `seconds`, the code is stuck. */
export type CodeNotice = { printed: Printed } | { seconds: number; otherwise: string };

/** What a kind of worker adds to the engine. */
interface Extension {
  /** Is given the modules besides the engine's. */
  start(modules: WebAssembly.Module[]): void;
  /** Comes before each call of the engine, and may change it. */
  prepare(method: string, args: unknown[]): Promise<[string, unknown[]]>;
}

let memory: WebAssembly.Memory | undefined;
let engine: Engine | undefined;

/** Resolves to whether this worker holds the lock `name`. The browser frees it when the worker dies, however it dies. */
function holdLock(name: string): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve(true))).catch(reject);
  }).catch(() => false);
}

export function serve(extension?: Extension): void {
  function start([module, ...others]: WebAssembly.Module[], lockName: string): Promise<boolean> {
    memory = initSync({ module: module as WebAssembly.Module }).memory;
    engine = new Engine();
    extension?.start(others);
    return holdLock(lockName);
  }
  const ownCalls = new Map(Object.entries({ start, ...fileCalls }));

  async function answer({ id, method, args }: Call): Promise<void> {
    const reply = (outcome: object) =>
      self.postMessage({ id, memoryBytes: memory?.buffer.byteLength ?? 0, ...outcome });
    try {
      const own = ownCalls.get(method);
      if (own) reply({ value: await Reflect.apply(own, undefined, args) });
      else reply({ value: engine?.call(...((await extension?.prepare(method, args)) ?? [method, args])) });
    } catch (error) {
      // A trap or a failed allocation runs no destructors, so the module cannot be trusted after one.
      const crashed = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
      reply({ error: reportOf(error), crashed });
    }
  }

  let turn = Promise.resolve();
  self.onmessage = ({ data }: MessageEvent<Call>) => (turn = turn.then(() => answer(data)));
}
