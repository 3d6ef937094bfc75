// The worker's side of the bridge: it answers each call with a value or an error.
import { initSync } from "../../wasm/psr_wasm";
import { messageOf } from "../ui/format";
import { type Methods, methods } from "./methods";

export interface Call {
  id: number;
  method: keyof Methods | "start";
  args: unknown[];
}

export type CallResult = { id: number; memoryBytes: number } & (
  | { value: unknown }
  | { error: string; crashed: boolean }
);

let memory: WebAssembly.Memory | undefined;

/** Resolves to whether this worker holds the lock `name`. The browser frees it when the worker dies, however it dies. */
function holdLock(name: string): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve(true))).catch(reject);
  }).catch(() => false);
}

function start(module: WebAssembly.Module, lockName: string): Promise<boolean> {
  memory = initSync({ module }).memory;
  return holdLock(lockName);
}

self.onmessage = async ({ data: { id, method, args } }: MessageEvent<Call>) => {
  const reply = (outcome: object) => self.postMessage({ id, memoryBytes: memory?.buffer.byteLength ?? 0, ...outcome });
  try {
    const target = (method === "start" ? start : methods[method]) as (...args: unknown[]) => unknown;
    reply({ value: await target(...args) });
  } catch (error) {
    // A trap or a failed allocation runs no destructors, so the module cannot be trusted after one.
    const crashed = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    reply({ error: messageOf(error), crashed });
  }
};
