// Taking up what the last visit left: its files, and any edits that had not been checked.

import { signal } from "@preact/signals";
import { visitEntry } from "../address";
import { chosenDomains } from "../choices";
import { files, hasDraft } from "./files";
import { otherTabs } from "./storage";
import { catchUpIfBehind, refreshFiles, withTimeout } from "./sync";

/** The page may have been left before the last edits were checked. The first run waits only for its own files. */
async function applyDrafts(): Promise<void> {
  const awaited = files.value.filter(hasDraft).flatMap((file) => {
    const applied = withTimeout(import("./drafts").then(({ applyDraft }) => applyDraft(file)));
    return chosenDomains().includes(file.name) ? [applied] : [];
  });
  await Promise.all(awaited);
}

/** Whether the files of the last visit have been listed. */
export const filesListed = signal(false);

/** Call it once, before the address is followed. Edits can be checked only after `engine` has resolved. */
export async function restoreFiles(engine: Promise<unknown>): Promise<void> {
  otherTabs.onmessage = refreshFiles;
  addEventListener("popstate", catchUpIfBehind);
  const listed = refreshFiles().then(() => {
    catchUpIfBehind();
    visitEntry();
    filesListed.value = true;
  });
  await Promise.all([engine, listed]);
  await applyDrafts();
}
