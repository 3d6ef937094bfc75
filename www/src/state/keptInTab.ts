import { type Signal, signal } from "@preact/signals";

/** Values by name, which last as long as the tab. Where storage is forbidden or full, a reload loses them. */
export function keptInTab<Value>(key: string) {
  const place = `psr-playground ${key}`;
  const values: Signal<ReadonlyMap<string, Value>> = signal(new Map());
  try {
    values.value = new Map(JSON.parse(sessionStorage.getItem(place) ?? "[]"));
  } catch {}
  return {
    get: (name: string) => values.value.get(name),
    /** With no value, the name is forgotten. */
    set(name: string, value?: Value): void {
      const others = [...values.peek()].filter(([other]) => other !== name);
      const entries: [string, Value][] = value === undefined ? others : [...others, [name, value]];
      values.value = new Map(entries);
      try {
        sessionStorage.setItem(place, JSON.stringify(entries));
      } catch {}
    },
  };
}
