// Users' files in the browser's own database, which never leaves the device.
import type { Reading } from "../../engine/generated/types";
import { askForPersistence } from "./persistence";
import type { StoredFile } from "./types";

const DATABASE = "psr-playground";
const STORE = "files";

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "name" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

let database: Promise<IDBDatabase> | undefined;

/** Reads, and then perhaps writes. It waits for the whole transaction, since a full disk shows only when it commits. */
async function transact<Found>(
  read: (store: IDBObjectStore) => IDBRequest<Found>,
  write?: (store: IDBObjectStore, found: Found) => unknown,
): Promise<Found> {
  database ??= openDatabase();
  const transaction = (await database).transaction(STORE, write ? "readwrite" : "readonly");
  const store = transaction.objectStore(STORE);
  const request = read(store);
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      try {
        write?.(store, request.result);
      } catch (error) {
        reject(error);
      }
    };
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** A file in the database, of any version, whose content may be bare bytes. */
type Entry = Omit<StoredFile, "content" | "version"> & { content: Blob | ArrayBuffer; version: number };

/** As the engine takes the readings in files of version 1. It has not loaded yet when these are listed. */
const fromVersion1 = (reading: Reading): Reading => ({
  ...reading,
  literal: true,
  observe_rewards: reading.observe_rewards || undefined,
});

/** A log that version 1 could read keeps the steps that it had. The record is rewritten only when it is changed. */
function upToDate(entry: Entry): StoredFile {
  const file: StoredFile = { ...entry, version: 2, content: new Blob([entry.content]) };
  if (entry.version !== 1 || file.kind !== "log" || !file.usable) return file;
  const { reading, draftReading } = file;
  return { ...file, reading: fromVersion1(reading), draftReading: draftReading && fromVersion1(draftReading) };
}

export async function storedFiles(): Promise<StoredFile[]> {
  const entries = await transact<Entry[]>((store) => store.getAll());
  return entries.map(upToDate);
}

export const revisionOf = (file: Entry) => file.revision ?? 0;

/** Carries a message whenever another tab has changed the stored files. */
export const otherTabs = new BroadcastChannel(DATABASE);

/**
 * Stores `file` under `name`, or with no file empties that place. It refuses, by giving false, if the place holds
 * another revision than the one `known`, which is then another tab's work.
 */
export async function replaceStored(name: string, known: number | undefined, file?: StoredFile): Promise<boolean> {
  const isFree = (found?: Entry) => !found || revisionOf(found) === known;
  const write = (entry?: Entry) =>
    transact<Entry | undefined>(
      (store) => store.get(name),
      (store, found) => isFree(found) && (entry ? store.put(entry) : store.delete(name)),
    );
  if (file) askForPersistence();
  const found = await write(file).catch(async (error) => {
    if (!file || error?.name !== "UnknownError") throw error;
    // WebKit refuses a Blob when it has no profile on disk. Elsewhere a Blob is better: it is not read until needed.
    return write({ ...file, content: await file.content.arrayBuffer() });
  });
  if (isFree(found)) otherTabs.postMessage(name);
  return isFree(found);
}
