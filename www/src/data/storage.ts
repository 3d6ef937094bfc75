// Users' files in the browser's own database, which never leaves the device.
import type { UserFile } from "./types";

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

/** Waits for the whole transaction, since a full disk shows only when it commits. */
async function transact<Result>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => IDBRequest<Result>) {
  database ??= openDatabase();
  const transaction = (await database).transaction(STORE, mode);
  const request = act(transaction.objectStore(STORE));
  return new Promise<Result>((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const storedFiles = () => transact<UserFile[]>("readonly", (store) => store.getAll());
export const store = (file: UserFile) => transact("readwrite", (files) => files.put(file));
export const unstore = (name: string) => transact("readwrite", (files) => files.delete(name));
