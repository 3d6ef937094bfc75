import { type Signal, signal } from "@preact/signals";

const kept = new Map<string, Signal<unknown>>();

/** Like `useState`, for a user's work: it lasts until the page is closed, whatever becomes of the component. */
export function useSessionState<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const state = (kept.get(key) ?? signal(initial)) as Signal<Value>;
  kept.set(key, state);
  return [state.value, (value) => (state.value = value)];
}
