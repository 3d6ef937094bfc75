// The link that a class is given: the address, with what was chosen in Share. The projector's QR code shows the same.

import { signal } from "@preact/signals";
import { changeLink, listOf, listText } from "../../engine/links";
import { address, linkValue } from "../../state/address";
import { viewLink } from "../../state/viewLink";
import type { View } from "../View";

/** The parts that teachers most often restrict, by their names in `hide` and `lock`. */
const PLAYGROUND_PARTS = {
  settings: "All settings",
  domain: "The choice of world",
  learner: "The choice of learners",
  seed: "The seed",
  world: "The drawn world",
  inside: "Inside the learner",
  panel: "The tabs",
};

interface Choices {
  paused?: boolean;
  ownSeed?: boolean;
  /** For each part, `lock`, `hide`, or nothing. */
  treatments: Record<string, string>;
}

/** A choice that the view does not offer is `undefined`. */
export interface ClassLink extends Choices {
  link: string;
  /** The titles of the parts that can be restricted in the view. */
  parts: Record<string, string>;
}

/** Only what the user has set. The rest follows the address. */
const chosen = signal<Choices>({ treatments: {} });

export function choose(choices: Partial<Choices>): void {
  chosen.value = { ...chosen.value, ...choices };
}

export const chooseTreatment = (part: string, treatment: string) =>
  choose({ treatments: { ...chosen.value.treatments, [part]: treatment } });

export function classLink(view: View): ClassLink {
  const parts = { ...(!view.independent && PLAYGROUND_PARTS), views: "The other views" };
  const treatments = Object.fromEntries([
    ...["lock", "hide"].flatMap((key) => listOf(linkValue(key)).map((part) => [part, key])),
    ...Object.entries(chosen.value.treatments).filter(([part]) => part in parts),
  ]);
  const list = (treatment: string) =>
    listText(Object.keys(treatments).filter((part) => treatments[part] === treatment));
  const paused = view.name === "lessons" ? undefined : (chosen.value.paused ?? linkValue("paused") === "1");
  const ownSeed = view.independent ? undefined : (chosen.value.ownSeed ?? false);
  const link = changeLink(viewLink(address.value), {
    paused: paused ? 1 : undefined,
    hide: list("hide"),
    lock: list("lock"),
    ...(ownSeed && { seed: "random" }),
  });
  return { link, parts, paused, ownSeed, treatments };
}

export const isRestricted = () => Boolean(linkValue("lock") || linkValue("hide"));
