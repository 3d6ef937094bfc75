// The lists in the address, and the changes to one that must carry others along.
import { signal } from "@preact/signals";
import { address, linkValue } from "../app/address";
import { catalogue } from "../engine/facts";
import { type Changes, listOf, pairsOf } from "../engine/links";

/** A link that the engine refused is not spelled out, so it may lack its lists. */
const listIn = (key: string) => listOf(linkValue(key) ?? catalogue.value.defaults.find(([name]) => name === key)?.[1]);

export const chosenDomains = () => listIn("domain");
export const chosenLearners = () => listIn("learner");
export const sweptKeys = () => listOf(linkValue("sweep")?.split(":")[0]);
export const sweptValues = () => linkValue("sweep")?.split(":")[1] ?? "";

/** The settings and the sweep that each learner had when it was unticked. A link spells out only those of its own learners. */
export const setAside = signal<ReadonlyMap<string, { settings: Changes; swept: string[]; values: string }>>(new Map());

const sweepOf = (keys: string[], values: string) => (keys.length > 0 ? `${keys.join(",")}:${values}` : undefined);

/** A learner that was unticked comes back as it was, and in its sweep unless another has taken the place of that. */
export function addLearner(label: string): Changes {
  if (chosenLearners().includes(label)) return {};
  const { settings, swept = [], values = "" } = setAside.peek().get(label) ?? {};
  const rejoins = swept.length > 0 && [values, ""].includes(sweptValues());
  return {
    ...settings,
    learner: [...chosenLearners(), label].join(","),
    ...(rejoins && { sweep: sweepOf([...sweptKeys(), ...swept], values) }),
  };
}

/** The learner also leaves the sweep, which goes with its last setting. */
export function removeLearner(label: string): Changes {
  const isOwn = (key: string) => key.startsWith(`${label}.`);
  const settings = Object.fromEntries(pairsOf(address.peek()).filter(([key]) => isOwn(key)));
  const [swept, values] = [sweptKeys().filter(isOwn), sweptValues()];
  setAside.value = new Map(setAside.peek()).set(label, { settings, swept, values });
  const learners = chosenLearners().filter((other) => other !== label);
  const keys = sweptKeys().filter((key) => !isOwn(key));
  return { learner: learners.join(",") || undefined, sweep: sweepOf(keys, values) };
}
