// Adding, changing and removing the user's files. Nothing here overwrites another file, or another tab's changes.

import { builtInDomain } from "../../engine/facts";
import type { Changes } from "../../engine/links";
import { linkedKey, listText } from "../../engine/links";
import { ask, withWorker } from "../../engine/pool";
import { amend, isFixed, linkValue } from "../address";
import { chosenDomains } from "../choices";
import { choicesIn, trainingStepsOf } from "./examine";
import { fileNamed, files, fileWithId, hasDraft, reportProblem, unstored, withId } from "./files";
import { forgetLinks } from "./logLinks";
import { isRunning } from "./shown";
import { replaceStored } from "./storage";
import { lastStored, refreshFiles } from "./sync";
import type { StoredFile, UserFile } from "./types";

/** The name of a file's nth copy, from 1. */
function nameOfCopy(name: string, copy: number): string {
  const [, stem, ending] = /^(.[^.]*)(.*)$/s.exec(name) ?? ["", "file", ""];
  return `${stem}${copy > 1 ? `-${copy}` : ""}${ending}`;
}

/** The latest of the files that were opened under a name. */
export function lastCopy(name: string): UserFile | undefined {
  let copy = 1;
  while (fileNamed(nameOfCopy(name, copy + 1))) copy++;
  return fileNamed(nameOfCopy(name, copy));
}

const isFree = (name: string) => !fileNamed(name) && !builtInDomain(name);

/** The changes to the address that put `names` in the place of a running file. */
function inPlaceOf(file: UserFile, names: string[]): Changes {
  const domains = chosenDomains().flatMap((name) => (name === file.name ? names : name));
  // A link that is left with no other domain goes on naming the file, and runs again once that is opened.
  return { domain: listText(domains) ?? file.name, [linkedKey(file.name)]: undefined };
}

/** Leaves a file's name to the version that another tab has stored. */
async function becomeCopy(id: number): Promise<void> {
  await refreshFiles();
  await amend(() => {
    const file = fileWithId(id);
    if (!file) return undefined;
    let name = file.name;
    for (let copy = 2; !isFree(name); copy++) name = nameOfCopy(file.name, copy);
    const changes = isRunning(file) ? { ...inPlaceOf(file, [name]), [linkedKey(name)]: file.packed } : undefined;
    lastStored.delete(id);
    change(id, { name });
    reportProblem(`Another tab has changed “${file.name}”. Both versions are kept: this tab's is now “${name}”.`);
    return changes;
  });
  await refreshFiles();
}

async function store(file: UserFile): Promise<void> {
  const { id, ...record } = { ...file, revision: Math.random() };
  if (await replaceStored(file.name, lastStored.get(id)?.revision, record))
    lastStored.set(id, { file, revision: record.revision });
  else await becomeCopy(id);
}

const whyNotStored = (error?: Error) =>
  error?.name === "QuotaExceededError"
    ? "The browser's storage is full"
    : "The browser does not let this page store files";

/** Each write waits for the one before, whose revision it must know. */
let writing: Promise<unknown> = Promise.resolve();

/** A file works at once, whether or not it can be stored. */
function storeSoon(id: number): void {
  writing = writing.then(async () => {
    const file = fileWithId(id);
    if (!file || lastStored.get(id)?.file === file) return;
    const reason = await store(file).then(() => undefined, whyNotStored);
    unstored.value = { ...unstored.value, [file.name]: reason };
  });
}

export function change(id: number, changes: Partial<StoredFile>): void {
  files.value = files.value.map((file) => (file.id === id ? { ...file, ...changes } : file));
  storeSoon(id);
}

/** Removes a file, and leaves the rest of its experiment as it is. */
export async function remove({ id }: UserFile): Promise<void> {
  await writing;
  const file = fileWithId(id);
  if (!file) return;
  const removed = await replaceStored(file.name, lastStored.get(id)?.revision).catch((error) =>
    // A file that never reached the storage is not kept by a failure to take it out.
    unstored.value[file.name] ? true : Promise.reject(error),
  );
  // The link spells out a log's length, which must not pass to the next log.
  const length = file.kind === "log" ? await trainingStepsOf(file).catch(() => undefined) : undefined;
  await amend(() => {
    const ownLength = length && linkValue("steps") === String(length) ? { steps: undefined } : {};
    const ownHoldout = file.reading.literal && !isFixed("holdout") ? { holdout: undefined } : {};
    const changes = isRunning(file) ? { ...inPlaceOf(file, []), ...ownLength, ...ownHoldout } : undefined;
    files.value = files.value.filter((other) => other.id !== id);
    unstored.value = { ...unstored.value, [file.name]: undefined };
    lastStored.delete(id);
    forgetLinks(file.name);
    if (changes || !chosenDomains().includes(file.name)) ask("removeFile", file.name);
    return changes;
  });
  if (removed) return;
  reportProblem(`Another tab has changed “${file.name}”, so its version is kept.`);
  await refreshFiles();
}

const sameBytes = (one: Blob, other: Blob) =>
  one.size === other.size && withWorker((worker) => worker.call("sameBytes", one, other));

/**
 * Keeps a new file under a name that no other has. If the same file is there already and is read in the same way,
 * that one is given instead. With `anyReading`, it may be read in another way.
 */
export async function add(file: StoredFile, { anyReading = false } = {}): Promise<UserFile> {
  const [wanted] = await Promise.all([ask("domainName", file.name), refreshFiles()]);
  const readAlike = (other: UserFile) =>
    anyReading ? other.draft === undefined : !hasDraft(other) && choicesIn(other.reading) === choicesIn(file.reading);
  for (let copy = 1; ; copy++) {
    const name = nameOfCopy(wanted, copy);
    if (isFree(name)) {
      const added = withId({ ...file, name });
      files.value = [...files.value, added];
      storeSoon(added.id);
      return added;
    }
    const other = fileNamed(name);
    if (other && readAlike(other) && (await sameBytes(other.content, file.content))) return other;
  }
}
