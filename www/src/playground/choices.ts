// The lists in the address, and the changes to one that must carry others along.
import { linkValue } from "../app/address";
import { catalogue } from "../engine/facts";
import { type Changes, listOf } from "../engine/links";

/** A link that the engine refused is not spelled out, so it may lack its lists. */
const listIn = (key: string) => listOf(linkValue(key) ?? catalogue.value.defaults.find(([name]) => name === key)?.[1]);

export const chosenDomains = () => listIn("domain");
export const chosenLearners = () => listIn("learner");
export const sweptKeys = () => listOf(linkValue("sweep")?.split(":")[0]);
export const sweptValues = () => linkValue("sweep")?.split(":")[1] ?? "";

export function addLearner(label: string): Changes {
  return { learner: [...new Set([...chosenLearners(), label])].join(",") };
}

/** The learner also leaves the sweep, which goes with its last setting. */
export function removeLearner(label: string): Changes {
  const learners = chosenLearners().filter((other) => other !== label);
  const keys = sweptKeys().filter((key) => !key.startsWith(`${label}.`));
  return {
    learner: learners.join(",") || undefined,
    sweep: keys.length > 0 ? `${keys.join(",")}:${sweptValues()}` : undefined,
  };
}
