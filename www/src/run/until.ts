import { effect } from "@preact/signals";

/** Resolves once `condition`, which reads signals, holds, or once `abort` says that it no longer matters. */
export async function until(condition: () => unknown, abort?: AbortSignal): Promise<void> {
  let stopWatching = () => {};
  await new Promise<void>((resolve) => {
    abort?.addEventListener("abort", () => resolve());
    stopWatching = effect(() => {
      if (condition()) resolve();
    });
  });
  stopWatching();
}

export const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
