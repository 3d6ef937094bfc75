import { type Signal, signal } from "@preact/signals";
import type { BuiltWorld } from "../../engine/generated/types";
import { ask, userSources } from "../../engine/pool";

const bySource = new WeakMap<object, Signal<BuiltWorld | null | undefined>>();

/** How a domain was made in the builder: `null` if it was not, and `undefined` until the engine has said. */
export function builtWorldOf(domain: string): BuiltWorld | null | undefined {
  const source = userSources.value.get(domain);
  if (!source) return null;
  const known = bySource.get(source);
  if (known) return known.value;
  const answer = signal<BuiltWorld | null>();
  bySource.set(source, answer);
  // A domain that cannot be read is reported where the experiment is started.
  ask("builtWorld", domain)
    .catch(() => null)
    .then((world) => (answer.value = world));
  return answer.value;
}
