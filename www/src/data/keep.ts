// Adding, changing and removing the user's files.

import { catalogue } from "../engine/facts";
import { ask, withWorker } from "../engine/pool";
import type { FocusTrial } from "../run/FocusTrial";
import { fileNamed, files, restoreFiles, unstored } from "./files";
import { store, unstore } from "./storage";
import type { Overview, Readable, Reading, UserFile } from "./types";

/** Chat programs and mail cut or refuse links much longer than this. */
const MOST_PACKED_CHARACTERS = 8000;
/** The engine's limit on a domain in a link, once unpacked. */
const MOST_LINKED_BYTES = 1_000_000;

const overviews = new WeakMap<Blob, WeakMap<Reading, Promise<Overview>>>();

/** Reads the file on a spare worker, once for each content and reading. */
export function overviewOf(file: Readable): Promise<Overview> {
  const byReading = overviews.get(file.content) ?? new WeakMap<Reading, Promise<Overview>>();
  const overview = byReading.get(file.reading) ?? withWorker((worker) => worker.call("overview", file));
  overviews.set(file.content, byReading.set(file.reading, overview));
  overview.catch(() => byReading.delete(file.reading));
  return overview;
}

/** A dropped file is only a reference to the disk, where it may change or go. The copy need not be read again. */
export async function copyOf(dropped: File): Promise<Blob> {
  const copy = await withWorker((worker) => worker.call("copyFile", dropped));
  overviews.set(copy, overviews.get(dropped) ?? new WeakMap());
  return copy;
}

async function pack(content: Blob): Promise<string | undefined> {
  const text = await ask("plainFile", content);
  const deflated = await new Response(text.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  if ((deflated.byteLength * 4) / 3 > MOST_PACKED_CHARACTERS) return undefined;
  const base64 = btoa(String.fromCharCode(...new Uint8Array(deflated)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The record of a file as it now reads. */
export async function examine({ name, content, reading }: Readable): Promise<UserFile> {
  const { kind, fault, textBytes } = await overviewOf({ name, content, reading });
  const packed = kind === "pomdp" && !fault && textBytes <= MOST_LINKED_BYTES ? await pack(content) : undefined;
  return { version: 1, name, content, reading, kind, usable: !fault, packed };
}

/** Puts the file in place of any other of its name. It works at once, whether or not it can be stored. */
export function keep(file: UserFile): void {
  const others = files.value.map((other) => (other.name === file.name ? file : other));
  files.value = others.includes(file) ? others : [...others, file];
  const note = (reason?: string) => (unstored.value = { ...unstored.value, [file.name]: reason });
  store(file).then(
    () => note(),
    (error) =>
      note(
        error?.name === "QuotaExceededError"
          ? "The browser's storage is full"
          : "The browser does not let this page store files",
      ),
  );
}

export async function forget(name: string): Promise<void> {
  // A file that never reached the storage is not kept by a failure to take it out.
  await unstore(name).catch((error) => unstored.value[name] ?? Promise.reject(error));
  files.value = files.value.filter((file) => file.name !== name);
  unstored.value = { ...unstored.value, [name]: undefined };
  await ask("removeFile", name);
}

const sameBytes = (one: Blob, other: Blob) =>
  one.size === other.size && withWorker((worker) => worker.call("sameBytes", one, other));

/**
 * Keeps a new file under a name that no other has, so that nothing is ever overwritten. If the same file is there
 * already, that one is given instead.
 */
export async function add(file: UserFile): Promise<UserFile> {
  await restoreFiles();
  // A link lists its domains with commas between them.
  const [, stem, ending] = /^(.[^.]*)(.*)$/s.exec(file.name.replaceAll(",", "_").trim()) ?? ["", "file", ""];
  const said = (reading: Reading) =>
    JSON.stringify(
      Object.entries(reading)
        .filter(([, value]) => value !== null && value !== false)
        .sort(),
    );
  for (let copy = 1; ; copy++) {
    const name = `${stem}${copy > 1 ? `-${copy}` : ""}${ending}`;
    const other = fileNamed(name);
    if (!other && !catalogue.value.domains.some((domain) => domain.name === name)) {
      keep({ ...file, name });
      return { ...file, name };
    }
    const readAlike = other && ["[]", said(other.reading)].includes(said(file.reading));
    if (readAlike && other.draft === undefined && (await sameBytes(other.content, file.content))) return other;
  }
}

/** What to call the file of a trial's model. */
export const modelName = ({ combination: { domain, learner } }: FocusTrial) =>
  `${domain.replace(/\.gz$/i, "").replace(/\.[^.]*$/, "")}-${learner}.json`;
