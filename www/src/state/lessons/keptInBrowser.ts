import { signal } from "@preact/signals";
import { askForPersistence } from "../files/persistence";

/**
 * Values by name in local storage. Each has a key of its own, so a tab never writes over what another has changed.
 * `place` ends in the version of the values' shape.
 */
export function keptInBrowser<Value>(place: string, isValid: (value: Value) => boolean) {
  const prefix = `${place} `;
  const revision = signal(0);
  /** What the browser would not store. It lasts until the page is closed. */
  const unstored = signal<ReadonlyMap<string, Value>>(new Map());
  addEventListener("storage", ({ key }) => (key ?? prefix).startsWith(prefix) && revision.value++);

  function get(name: string): Value | undefined {
    revision.value;
    if (unstored.value.has(name)) return unstored.value.get(name);
    try {
      const value = JSON.parse(localStorage.getItem(prefix + name) ?? "null");
      return value !== null && isValid(value) ? value : undefined;
    } catch {
      return undefined;
    }
  }

  function names(): string[] {
    revision.value;
    let stored: string[] = [];
    try {
      stored = Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
    } catch {}
    return [...new Set([...stored, ...unstored.value.keys()])].sort();
  }

  /** With no value, the name is forgotten. */
  function set(name: string, value?: Value): void {
    const others = new Map([...unstored.peek()].filter(([other]) => other !== name));
    try {
      if (value === undefined) localStorage.removeItem(prefix + name);
      else localStorage.setItem(prefix + name, JSON.stringify(value));
      askForPersistence();
    } catch {
      if (value !== undefined) others.set(name, value);
    }
    unstored.value = others;
    revision.value = revision.peek() + 1;
  }

  return { get, set, names, hasUnstored: () => unstored.value.size > 0 };
}

export const isText = (value: unknown) => typeof value === "string";
