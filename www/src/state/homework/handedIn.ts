// The students' files that a teacher has dropped on the page. The browser keeps them until they are removed.
import { signal } from "@preact/signals";
import type { ReadSubmission } from "../../engine/generated/types";

export interface HandedIn {
  /** Files are listed in the order of this. */
  key: string;
  /** The name of the assignment in whose table it stands. */
  table: string;
  file: string;
  /** It has one of these two. */
  read?: ReadSubmission;
  problem?: string;
}

const DATABASE = "psr-marking-1";
const STORE = "files";

export const handedIn = signal<readonly HandedIn[]>([]);
/** Set once the browser has refused to store a change. */
export const isClassUnstored = signal(false);

const otherTabs = new BroadcastChannel(DATABASE);
let database: Promise<IDBDatabase> | undefined;

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function transact<Found>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => IDBRequest<Found>) {
  database ??= openDatabase();
  const transaction = (await database).transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  return new Promise<Found>((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** A file that is already listed stays the same object, so that it is not marked again. */
async function load(): Promise<void> {
  const stored = await transact<HandedIn[]>("readonly", (store) => store.getAll()).catch(() => undefined);
  const known = new Map(handedIn.peek().map((entry) => [entry.key, entry]));
  if (stored && !isClassUnstored.peek()) handedIn.value = stored.map((entry) => known.get(entry.key) ?? entry);
}

export const classLoaded = load();
otherTabs.onmessage = load;

export async function changeHandedIn({ add = [], remove = [] }: Record<string, readonly HandedIn[]>): Promise<void> {
  await classLoaded;
  const kept = handedIn.peek().filter(({ key }) => ![...add, ...remove].some((other) => other.key === key));
  handedIn.value = [...kept, ...add].sort((one, other) => (one.key < other.key ? -1 : 1));
  await transact("readwrite", (store) => {
    for (const { key } of remove) store.delete(key);
    for (const entry of add) store.put(entry);
    return store.count();
  }).catch(() => (isClassUnstored.value = true));
  otherTabs.postMessage(null);
}
