// What a teacher has typed in the editor and not yet saved among their lessons.
import { signal } from "@preact/signals";
import { isText, keptInBrowser } from "./keptInBrowser";

/** Markdown, under the name of the lesson that it changes, or under one from `newDraftName`. */
export const drafts = keptInBrowser<string>("psr-lesson-drafts-1", isText);

export const newDraftName = () => `draft:${Date.now().toString(36)}`;
export const isDraftName = (name: string) => name.startsWith("draft:");

/** Those that can be brought back, until the page is closed. */
export const discardedDrafts = signal<ReadonlyMap<string, string>>(new Map());

export function discardDraft(name: string): void {
  discardedDrafts.value = new Map(discardedDrafts.value).set(name, drafts.get(name) ?? "");
  drafts.set(name);
}

export function restoreDraft(name: string): void {
  // What has been typed since stays too.
  drafts.set(drafts.get(name) === undefined ? name : newDraftName(), discardedDrafts.value.get(name));
  discardedDrafts.value = new Map([...discardedDrafts.value].filter(([other]) => other !== name));
}
