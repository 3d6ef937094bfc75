// The world in the builder. An edit shows at once; the engine then checks it, and it goes into the address.

import { batch, computed, signal } from "@preact/signals";
import { builtInDomain, sampleLog } from "../../engine/facts";
import { catalogue } from "../../engine/generated/catalogue";
import type { BuiltWorld, Design } from "../../engine/generated/types";
import { type Changes, domainsIn, linkedKey } from "../../engine/links";
import { ask } from "../../engine/pool";
import { messageOf, slugOf } from "../../ui/format";
import { address, amend, checkedLink, edit, isFixed, linkValue } from "../address";
import { chooseDomain, chosenDomains } from "../choices";
import { fileNamed } from "../files/files";
import { allVersions, moveBy, record, type Version, versionAt } from "./versions";

/** The latest design that the engine has accepted. */
export const built = signal<BuiltWorld>();
/** A design that it has yet to see, such as that of a stroke under way. */
const draft = signal<Design>();
export const shownDesign = computed(() => draft.value ?? built.value?.design);
/** Why the latest edit was not made. */
export const refusal = signal<string>();

/** Whether the agent has anywhere to be. */
export const hasPlaces = (world: BuiltWorld) => world.spots.some(({ place }) => place !== null);

/** Whether the address names the version and carries it. */
export const isInAddress = ({ name, packed }: Version) =>
  chosenDomains().includes(name) && linkValue(linkedKey(name)) === packed;

export const fileNameOf = (title: string) => `${slugOf(title) || "my-world"}.POMDP`;

let turn: Promise<unknown> = Promise.resolve();

/** Each change builds on the last. */
export function inTurn(work: () => Promise<unknown>): Promise<unknown> {
  turn = turn.then(work).catch((error) => (refusal.value = messageOf(error)));
  return turn;
}

function changesFor({ name, packed }: Version): Changes {
  const domains = chosenDomains();
  if (domains.includes(name)) return { [linkedKey(name)]: packed };
  const wasBuilt = allVersions().some(isInAddress);
  const wasLog = domains.some((domain) => sampleLog(domain) || fileNamed(domain)?.kind === "log");
  // A run starts again with each edit, so it has no more trials than it takes to say who won.
  const hasManyTrials = !wasBuilt && !isFixed("trials") && Number(linkValue("trials")) > catalogue.leastTrials;
  return {
    ...Object.fromEntries(domains.map((domain) => [linkedKey(domain), undefined])),
    ...chooseDomain(name),
    ...(wasLog && { steps: undefined }),
    ...(hasManyTrials && { trials: catalogue.leastTrials }),
    [linkedKey(name)]: packed,
  };
}

/** Edits make no entries in the browser's history. A blank maze does not replace the playground's world. */
async function show(world: BuiltWorld, version: Version): Promise<void> {
  batch(() => {
    built.value = world;
    refusal.value = undefined;
  });
  if (hasPlaces(world) || allVersions().some(isInAddress))
    await amend(() => (isInAddress(version) ? undefined : changesFor(version)));
}

function showNew(world: BuiltWorld, version: Omit<Version, "packed">): Promise<void> {
  const whole = { ...version, packed: world.packed };
  record(whole);
  return show(world, whole);
}

async function showAgain(version: Version): Promise<void> {
  const world = await ask("unpackWorld", version.packed);
  if (world) await show(world, version);
}

/** Shows a design while it is being changed. `commit` makes it an edit. */
export function preview(design: Design | undefined): void {
  draft.value = design;
}

/** Makes one step that Undo takes back. */
export function commit(design = draft.peek()): Promise<unknown> {
  draft.value = design;
  return inTurn(async () => {
    const present = versionAt(0);
    if (!design || !present) return;
    try {
      await showNew(await ask("buildWorld", design), present);
    } finally {
      if (draft.peek() === design) draft.value = undefined;
    }
  });
}

function travel(offset: number): Promise<unknown> {
  return inTurn(async () => {
    const version = versionAt(offset);
    if (!version) return;
    moveBy(offset);
    await showAgain(version);
  });
}

export const undo = () => travel(-1);
export const redo = () => travel(1);

/** Call it in turn. */
export async function takeName(name: string): Promise<void> {
  const [world, present] = [built.peek(), versionAt(0)];
  if (world && present) await showNew(world, { ...present, name });
}

/** A version of a world that is new, under a name that none of the user's files has. */
function newWorld(origin: string): Omit<Version, "packed"> {
  const title = builtInDomain(origin) ? `my-${origin}` : "my-world";
  let name = fileNameOf(title);
  for (let copy = 2; fileNamed(name); copy++) name = fileNameOf(`${title}-${copy}`);
  return { name, world: Math.random(), origin };
}

/** `origin` is `maze`, `graph` or a built-in maze. */
export function startFrom(origin: string): Promise<unknown> {
  return inTurn(async () => {
    const world = await ask("startingWorld", origin);
    if (world) await showNew(world, newWorld(origin));
  });
}

/** Goes to the builder from another view, with a new copy of a built-in maze or with a world that was built. */
export function openInBuilder(domain: string): Promise<unknown> {
  return inTurn(async () => {
    const world = builtInDomain(domain) && (await ask("startingWorld", domain));
    if (world) record({ ...newWorld(domain), packed: world.packed });
    await edit({ view: "builder" });
  });
}

/** Takes up a design that the address carries. Without one it goes on with the tab's last, or begins another. */
export function followAddress(): Promise<unknown> {
  return inTurn(async () => {
    const [present, checked] = [versionAt(0), checkedLink.peek()];
    if (!checked || linkValue("view") !== "builder") return;
    if (present && isInAddress(present)) return built.peek()?.packed === present.packed || showAgain(present);
    for (const { name, packed } of domainsIn(address.peek())) {
      // The address says for itself what is wrong with a damaged one.
      const world = packed && (await ask("unpackWorld", packed).catch(() => null));
      const known = allVersions().findLast((other) => other.name === name && other.packed === packed);
      if (world) return showNew(world, known ?? { name, world: Math.random() });
    }
    if (isFixed("domain")) {
      built.value = undefined;
      return;
    }
    // A damaged link stays as it is, with its reason, until the first edit.
    if (checked.refusal && present) {
      built.value = (await ask("unpackWorld", present.packed)) ?? undefined;
      return;
    }
    const [domain = ""] = checked.refusal ? [] : chosenDomains();
    const maze = builtInDomain(domain) && present?.origin !== domain && (await ask("startingWorld", domain));
    if (maze) return showNew(maze, newWorld(domain));
    if (present) return showAgain(present);
    const blank = await ask("startingWorld", "maze");
    return blank && showNew(blank, newWorld("maze"));
  });
}
