// The names that the user has given to states. They go by the model's fingerprint, so they never pass to other states.
import { signal } from "@preact/signals";

type Named = [fingerprint: string, names: string[]];

const KEY = "psr-state-names-1";
const MOST_MODELS = 200;

const isText = (value: unknown) => typeof value === "string";
const isNamed = (entry: unknown): entry is Named =>
  Array.isArray(entry) && isText(entry[0]) && Array.isArray(entry[1]) && entry[1].every(isText);

function stored(): Named[] | undefined {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]").filter(isNamed);
  } catch {
    return undefined;
  }
}

export const stateNames = signal(stored() ?? []);

addEventListener("storage", ({ key }) => {
  if (key === KEY) stateNames.value = stored() ?? [];
});

export const namesOf = (fingerprint: string) => stateNames.value.find(([own]) => own === fingerprint)?.[1] ?? [];

/** Where storage is forbidden or full, the name lasts until the page is closed. */
export function nameState(fingerprint: string, place: number, name: string): void {
  const earlier = namesOf(fingerprint);
  const length = Math.max(earlier.length, place + 1);
  const names = Array.from({ length }, (_, other) => (other === place ? name : (earlier[other] ?? "")));
  const others = stateNames.value.filter(([own]) => own !== fingerprint).slice(1 - MOST_MODELS);
  stateNames.value = [...others, [fingerprint, names]];
  try {
    localStorage.setItem(KEY, JSON.stringify(stateNames.value));
  } catch {}
}
