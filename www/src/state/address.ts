// The address bar is the page's state. Everything else follows from what the engine makes of it.

import { batch, computed, signal } from "@preact/signals";
import { reportOf } from "../engine/errors";
import { catalogue } from "../engine/generated/catalogue";
import type { ErrorReport, Outline } from "../engine/generated/types";
import { type Changes, changeLink, keyParts, listOf, listText, valuesOf } from "../engine/links";
import { ask, userSources } from "../engine/pool";
import { viewLink } from "./viewLink";

type CheckedLink = { outline: Outline; refusal?: undefined } | { outline?: undefined; refusal: ErrorReport };

/** The link of the present entry in the browser's history, with the experiment that the address bar may leave out. */
export function entryLink(): string {
  return orFirst(history.state?.link ?? location.hash);
}

const orFirst = (link: string) => (valuesOf(link).size > 0 ? link : catalogue.first.link);

/** The address from its `#` on. */
export const address = signal(entryLink());
/** The address as the engine read it, or nothing while a new address is being read. */
export const checkedLink = signal<CheckedLink>();
/** True until the engine has read its first address. Changes are meanwhile taken as they are, and checked then. */
export const awaitsEngine = signal(true);
/** Why the engine could not start. */
export const engineFailure = signal<string>();

const values = computed(() => valuesOf(address.value));

/** What the address says for a key, whether or not the engine accepts it. */
export const linkValue = (key: string) => values.value.get(key);

/** `hide=cg` and `lock=cg` also cover `cg.window` and the rest. */
const listedIn = (list: string, key: string) =>
  listOf(linkValue(list)).some((name) => key === name || keyParts(key).owner === name);
export const isHidden = (key: string) => listedIn("hide", key);
export const isLocked = (key: string) => listedIn("lock", key);
export const isFixed = (key: string) => isHidden(key) || isLocked(key);

/** A whole new link, which locks and hides what the address does as well. */
export function withRestrictions(link: string): string {
  const own = valuesOf(link);
  const both = (key: string) => listText([...new Set([...listOf(linkValue(key)), ...listOf(own.get(key))])]);
  return changeLink(link, { hide: both("hide"), lock: both("lock") });
}

/** The changes that take a lesson out of a link. */
export const NO_LESSON: Changes = {
  lesson: undefined,
  lesson_text: undefined,
  experiment: undefined,
  teach: undefined,
};

/** A link to a lesson or a paper. It keeps the playground's experiment for later, unless that cannot run. */
export const linkAside = (changes: Changes) =>
  changeLink(checkedLink.value?.refusal ? withRestrictions("#") : address.value, changes);

/** The whole address of a link, on this copy of the page. */
export const urlOf = (link: string) => location.href.split("#")[0] + link;

function read(link: string): Promise<CheckedLink> {
  return ask("readLink", link).then(
    (outline) => ({ outline }),
    (error) => ({ refusal: reportOf(error) }),
  );
}

function show(link: string, checked: CheckedLink | undefined, replace: boolean): void {
  const shown = checked?.outline?.link ?? orFirst(link);
  const inBar = checked?.refusal ? shown : viewLink(shown);
  if (shown !== entryLink() || inBar !== location.hash)
    history[replace ? "replaceState" : "pushState"](inBar === shown ? null : { link: shown }, "", inBar);
  batch(() => {
    address.value = shown;
    checkedLink.value = checked;
    awaitsEngine.value = !checked;
  });
}

let turn: Promise<unknown> = Promise.resolve();
let visits = 0;
let engineAnswers = false;

/** Changes are made one after another, so that each builds on the last. */
function inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
  const result = turn.then(change);
  turn = result.catch(() => {});
  return result;
}

interface EditOptions {
  /** Makes no entry in the browser's history. */
  replace?: boolean;
  /** If the value of one of these keys is refused, the address stays as it is and the reason is returned. */
  unlessRefused?: string[];
}

function navigate(makeLink: () => string, { replace = false, unlessRefused }: EditOptions) {
  return inTurn(async () => {
    const [visit, link] = [visits, makeLink()];
    const checked = engineAnswers ? await read(link) : undefined;
    if (unlessRefused?.some((key) => key === checked?.refusal?.key)) return checked?.refusal?.message;
    // Back or forward may have been pressed meanwhile.
    if (visit === visits) show(link, checked, replace);
    return undefined;
  });
}

/** Changes some keys of the address. A function is given the chance to read the address when its turn comes. */
export function edit(changes: Changes | (() => Changes), options: EditOptions = {}) {
  return navigate(() => changeLink(address.peek(), typeof changes === "function" ? changes() : changes), options);
}

/** Goes to a whole new link, which keeps a class in its locks. */
export function openLink(link: string) {
  return navigate(() => withRestrictions(link), {});
}

function readAgain(link = address.peek()): void {
  batch(() => {
    address.value = link;
    checkedLink.value = undefined;
  });
  if (engineAnswers) navigate(() => address.peek(), { replace: true });
}

/**
 * Changes a user's file and the keys that stand for it in one step, so that the page never sees them disagree.
 * `change` gives the keys, or nothing to leave the address alone. No entry is made in the browser's history.
 */
export function amend(change: () => Changes | undefined): Promise<void> {
  return inTurn(async () =>
    batch(() => {
      const changes = change();
      if (!changes) return;
      history.replaceState(null, "", changeLink(address.peek(), changes));
      readAgain(location.hash);
    }),
  );
}

/** For work that ends in an edit: the function says whether Back, forward or another link has come in between. */
export function watchForLeaving(): () => boolean {
  const visit = visits;
  return () => visit !== visits;
}

/** Takes up the present entry of the browser's history. */
export function visitEntry(): void {
  visits++;
  readAgain(entryLink());
}

/** Call it once the engine answers, and has the user's files. */
export function startChecking(): void {
  engineAnswers = true;
  readAgain();
}

/** Reads the address whenever the browser changes it, or a source that it names is replaced. */
export function followAddress(): void {
  addEventListener("popstate", visitEntry);
  let earlier = userSources.peek();
  userSources.subscribe((sources) => {
    const replaced = listOf(linkValue("domain")).some((name) => sources.get(name) !== earlier.get(name));
    earlier = sources;
    if (replaced) readAgain();
  });
}
