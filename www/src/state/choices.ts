// The lists in the address, and the changes to one that must carry others along.

import { computed, signal } from "@preact/signals";
import { builtInDomain, controlOf, learnerOf } from "../engine/facts";
import { catalogue } from "../engine/generated/catalogue";
import type { Outline } from "../engine/generated/types";
import type { Pairs } from "../engine/links";
import {
  type Changes,
  isCode,
  keyParts,
  listOf,
  listText,
  pairsOf,
  settingKey,
  sweepOf,
  sweepText,
  valuesOf,
} from "../engine/links";
import { userSources } from "../engine/pool";
import { address, awaitsEngine, checkedLink, isFixed, linkValue } from "./address";
import { fileNamed } from "./files/files";
import { distinct } from "./results";

/** A link that the engine has not accepted is not spelled out, so it may lack its lists. */
const listIn = (key: string) => listOf(linkValue(key) ?? catalogue.defaults.find(([name]) => name === key)?.[1]);

export const chosenDomains = () => listIn("domain");
export const chosenLearners = () => listIn("learner");
export const chosenCode = () => distinct(chosenLearners().filter(isCode));
export const chosenSweep = () => sweepOf(linkValue("sweep"));
export const sweptKeys = () => chosenSweep().keys;

/** The settings of the run. The engine spells out `holdout` only where there is a log. */
export const runControls = () =>
  catalogue.runSettings.filter(({ key }) => key !== "holdout" || linkValue(key) !== undefined);

/**
 * One log's held-out part does not pass to another. A log that is read as version 1 did keeps that version's, which
 * an old link would otherwise give to any log.
 */
export function chooseDomain(domain: string): Changes {
  const usual = isOlder() ? controlOf("holdout")?.default : undefined;
  const holdout = fileNamed(domain)?.reading.literal ? "last" : usual;
  return { domain, literal: isOlder() ? 0 : undefined, ...(!isFixed("holdout") && { holdout }) };
}

const isOlder = () => ![undefined, valuesOf(catalogue.first.link).get("v")].includes(linkValue("v"));

/** Whether only the engine, which has yet to come, knows a key's value: logs and older links have defaults of their own. */
export function awaitsDefault(key: string): boolean {
  if (!awaitsEngine.value || linkValue(key) !== undefined) return false;
  return keyParts(key).owner ? isOlder() : !chosenDomains().some(builtInDomain);
}

/** The engine's outline of the address or, until the engine arrives, a likeness from which to lay the page out. */
export const shownOutline = computed((): Outline | undefined => {
  if (!awaitsEngine.value) return checkedLink.value?.outline;
  if (address.value === catalogue.first.link) return catalogue.first;
  const isKnown = (domain: string) => builtInDomain(domain) || userSources.value.has(domain);
  const [domains, learners] = [distinct(chosenDomains()).filter(isKnown), distinct(chosenLearners()).filter(learnerOf)];
  const count = (key: string) => {
    const given = Number(linkValue(key));
    return Number.isSafeInteger(given) && given > 0 ? given : Number(controlOf(key)?.default);
  };
  const combinations = domains.flatMap((domain) =>
    learners.map((learner) => ({ domain, learner, sweep_value: null, steps: count("steps") })),
  );
  return { ...catalogue.first, domains, learners, combinations, trials: count("trials"), introduction: null };
});

/** What a learner had when it was unticked, and the link's locks at that time. */
interface Remembered {
  settings: Pairs;
  swept: string[];
  values: string[];
  locks: string;
}

/** A link spells out the settings of its own learners only. */
export const unticked = signal<ReadonlyMap<string, Remembered>>(new Map());

const presentLocks = () => `${linkValue("lock")} ${linkValue("hide")}`;

/** A learner that was unticked comes back as it was, and in its sweep unless another has taken the place of that. */
export function addLearner(label: string): Changes {
  if (chosenLearners().includes(label)) return {};
  const { settings = [], swept = [], values = [], locks } = unticked.peek().get(label) ?? {};
  // A locked value that was remembered under these same locks is the teacher's own.
  const mayReturn = (key: string) => !isFixed(key) || locks === presentLocks();
  const rejoins =
    swept.length > 0 &&
    ["sweep", ...swept].every(mayReturn) &&
    [String(values), ""].includes(String(chosenSweep().values));
  // In a link of an earlier version, a key that is left out would get that version's default.
  const shown = (learnerOf(label)?.settings ?? []).map((control) => {
    const key = settingKey(label, control.key);
    return [key, linkValue(key) ?? control.default];
  });
  return {
    ...Object.fromEntries(shown),
    ...Object.fromEntries(settings.filter(([key]) => mayReturn(key))),
    learner: listText([...chosenLearners(), label]),
    ...(rejoins && { sweep: sweepText({ keys: [...sweptKeys(), ...swept], values }) }),
  };
}

/** The learner also leaves the sweep, which goes with its last setting. */
export function removeLearner(label: string): Changes {
  const isOwn = (key: string) => keyParts(key).owner === label;
  const settings = pairsOf(address.peek()).filter(([key]) => isOwn(key));
  const [swept, values] = [sweptKeys().filter(isOwn), chosenSweep().values];
  unticked.value = new Map(unticked.peek()).set(label, { settings, swept, values, locks: presentLocks() });
  const learners = chosenLearners().filter((other) => other !== label);
  const keys = sweptKeys().filter((key) => !isOwn(key));
  return { learner: listText(learners), sweep: sweepText({ keys, values }) };
}
