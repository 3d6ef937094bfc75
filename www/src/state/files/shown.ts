// What Your data shows: the file that the user has selected, or else whatever the address runs.

import { signal } from "@preact/signals";
import { sampleLog } from "../../engine/facts";
import { linkedKey } from "../../engine/links";
import { checkedLink, linkValue } from "../address";
import { chosenDomains } from "../choices";
import { fileNamed, fileWithId } from "./files";
import type { UserFile } from "./types";

/** The id of a file. */
export const selected = signal<number>();
/** No file has this id, so selecting it shows the ways to add one. */
export const NO_FILE = 0;

/** The address cannot name a model or a table of results, so its entry in the browser's history does. */
export function rememberSelection(): void {
  history.replaceState({ ...history.state, selected: fileWithId(selected.value ?? NO_FILE)?.name }, "");
}

export const rememberedSelection = () => fileNamed(history.state?.selected)?.id;

/** Whether the address runs the file. A world inside the link may have a file's name and differ from it. */
export const isRunning = ({ name, usable, packed }: UserFile) =>
  usable && chosenDomains().includes(name) && [undefined, packed].includes(linkValue(linkedKey(name)));

/** The first of the address's domains that is not built in. */
export const shownDomain = () => chosenDomains().find((name) => linkValue(linkedKey(name)) || fileNamed(name)?.usable);

export function shownFile(): UserFile | undefined {
  if (selected.value !== undefined) return fileWithId(selected.value);
  const file = fileNamed(shownDomain());
  return file && isRunning(file) ? file : undefined;
}

/** The world in view, if it came inside the link and is none of the user's files. */
export function shownLinkedWorld(): { name: string; packed: string } | undefined {
  const name = shownDomain() ?? "";
  const packed = linkValue(linkedKey(name));
  return packed && selected.value === undefined && !shownFile() ? { name, packed } : undefined;
}

export const shownSample = () =>
  selected.value === undefined && !shownDomain() ? sampleLog(chosenDomains().find(sampleLog)) : undefined;

/** Whether the address asks for a log's analysis. The engine spells out the learners of any other. */
export const showsAnalysis = () =>
  checkedLink.value ? Boolean(checkedLink.value.outline?.isAnalysis) : linkValue("learner") === undefined;

/** Whether the address's run is in view. Behind any other file it goes on unseen. */
export function showsRun(): boolean {
  const file = shownFile();
  return file ? isRunning(file) : shownLinkedWorld() !== undefined || shownSample() !== undefined;
}
