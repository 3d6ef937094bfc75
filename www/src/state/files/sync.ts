// Keeping this tab's files in step with what other tabs have stored, and its history with its edits.

import { changeLink, linkedKey } from "../../engine/links";
import { sleep } from "../../engine/until";
import { entryLink } from "../address";
import { chosenDomains } from "../choices";
import { fileNamed, files, withId } from "./files";
import { selected } from "./shown";
import { revisionOf, storedFiles } from "./storage";
import type { UserFile } from "./types";

/** A browser that is slow to open its database must not hold up the first run. */
const TIMEOUT_MS = 1500;

/** By id, each file as this tab last read it from the storage or wrote it there. */
export const lastStored = new Map<number, { file: UserFile; revision: number }>();

/** Another tab must not change a file under this tab's run or editor, nor one whose changes are not stored yet. */
const mayFollow = (file: UserFile) =>
  lastStored.get(file.id)?.file === file && file.id !== selected.value && !chosenDomains().includes(file.name);

async function readStorage(): Promise<void> {
  const stored = new Map((await storedFiles()).map((file) => [file.name, file]));
  const staying = files.value.filter((file) => {
    const found = stored.get(file.name);
    return !mayFollow(file) || (found && revisionOf(found) === lastStored.get(file.id)?.revision);
  });
  for (const { id } of files.value.filter((file) => !staying.includes(file))) lastStored.delete(id);
  for (const { name } of staying) stored.delete(name);
  const arrived = [...stored.values()].map(withId);
  for (const file of arrived) lastStored.set(file.id, { file, revision: revisionOf(file) });
  if (arrived.length > 0 || staying.length < files.value.length) files.value = [...staying, ...arrived];
}

/** Where storage is forbidden there is nothing to take up. */
export const withTimeout = (work: Promise<unknown>) => Promise.race([work.catch(() => {}), sleep(TIMEOUT_MS)]);

export const refreshFiles = () => withTimeout(readStorage());

/** Marks the present entry of the browser's history, whose link lacks the latest edits of a world. */
export function markAsBehind({ name }: UserFile): void {
  // Safari throws if the history is changed too often.
  if (!history.state?.behind) history.replaceState({ ...history.state, behind: name }, "");
}

export function catchUpIfBehind(): void {
  const file = fileNamed(history.state?.behind);
  if (file?.usable) history.replaceState(null, "", changeLink(entryLink(), { [linkedKey(file.name)]: file.packed }));
}
