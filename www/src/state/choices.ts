// The lists in the address, and the changes to one that must carry others along.
import { signal } from "@preact/signals";
import { catalogue } from "../engine/facts";
import { type Changes, listOf, pairsOf } from "../engine/links";
import type { Pairs } from "../engine/types";
import { address, isFixed, linkValue } from "./address";

/** A link that the engine refused is not spelled out, so it may lack its lists. */
const listIn = (key: string) => listOf(linkValue(key) ?? catalogue.value.defaults.find(([name]) => name === key)?.[1]);

export const chosenDomains = () => listIn("domain");
export const chosenLearners = () => listIn("learner");
export const sweptKeys = () => listOf(linkValue("sweep")?.split(":")[0]);
export const sweptValues = () => linkValue("sweep")?.split(":")[1] ?? "";

/** What a learner had when it was unticked, and the link's locks at that time. */
interface Remembered {
  settings: Pairs;
  swept: string[];
  values: string;
  locks: string;
}

/** A link spells out the settings of its own learners only. */
export const unticked = signal<ReadonlyMap<string, Remembered>>(new Map());

const presentLocks = () => `${linkValue("lock")} ${linkValue("hide")}`;
const sweepOf = (keys: string[], values: string) => (keys.length > 0 ? `${keys.join(",")}:${values}` : undefined);

/** A learner that was unticked comes back as it was, and in its sweep unless another has taken the place of that. */
export function addLearner(label: string): Changes {
  if (chosenLearners().includes(label)) return {};
  const { settings = [], swept = [], values = "", locks } = unticked.peek().get(label) ?? {};
  // A locked value that was remembered under these same locks is the teacher's own.
  const mayReturn = (key: string) => !isFixed(key) || locks === presentLocks();
  const rejoins = swept.length > 0 && ["sweep", ...swept].every(mayReturn) && [values, ""].includes(sweptValues());
  return {
    ...Object.fromEntries(settings.filter(([key]) => mayReturn(key))),
    learner: [...chosenLearners(), label].join(","),
    ...(rejoins && { sweep: sweepOf([...sweptKeys(), ...swept], values) }),
  };
}

/** The learner also leaves the sweep, which goes with its last setting. */
export function removeLearner(label: string): Changes {
  const isOwn = (key: string) => key.startsWith(`${label}.`);
  const settings = pairsOf(address.peek()).filter(([key]) => isOwn(key));
  const [swept, values] = [sweptKeys().filter(isOwn), sweptValues()];
  unticked.value = new Map(unticked.peek()).set(label, { settings, swept, values, locks: presentLocks() });
  const learners = chosenLearners().filter((other) => other !== label);
  const keys = sweptKeys().filter((key) => !isOwn(key));
  return { learner: learners.join(",") || undefined, sweep: sweepOf(keys, values) };
}
