// Taking up what the last visit left: its files, and any edits that had not been checked.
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

/** Call it once, before the address is followed. */
export async function restoreFiles(): Promise<void> {
  otherTabs.onmessage = refreshFiles;
  await refreshFiles();
  await applyDrafts();
  catchUpIfBehind();
  addEventListener("popstate", catchUpIfBehind);
}
