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

let memory: WebAssembly.Memory | undefined;
let engine: Engine | undefined;

/** Resolves to whether this worker holds the lock `name`. The browser frees it when the worker dies, however it dies. */
function holdLock(name: string): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve(true))).catch(reject);
  }).catch(() => false);
}

function start(module: WebAssembly.Module, lockName: string): Promise<boolean> {
  memory = initSync({ module }).memory;
  engine = new Engine();
  return holdLock(lockName);
}

const ownCalls = new Map(Object.entries({ start, ...fileCalls }));

self.onmessage = async ({ data: { id, method, args } }: MessageEvent<Call>) => {
  const reply = (outcome: object) => self.postMessage({ id, memoryBytes: memory?.buffer.byteLength ?? 0, ...outcome });
  try {
    const own = ownCalls.get(method);
    reply({ value: own ? await Reflect.apply(own, undefined, args) : engine?.call(method, args) });
  } catch (error) {
    // A trap or a failed allocation runs no destructors, so the module cannot be trusted after one.
    const crashed = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    reply({ error: reportOf(error), crashed });
  }
};
