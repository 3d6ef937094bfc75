import { effect } from "@preact/signals";

/** Resolves once `condition`, which reads signals, holds, or once `abort` says that it no longer matters. */
export async function until(condition: () => unknown, abort?: AbortSignal): Promise<void> {
  let stopWatching = () => {};
  const over = new AbortController();
  await new Promise<void>((resolve) => {
    if (abort?.aborted) resolve();
    abort?.addEventListener("abort", () => resolve(), { signal: over.signal });
    stopWatching = effect(() => {
      if (condition()) resolve();
    });
  });
  stopWatching();
  over.abort();
}

export const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
