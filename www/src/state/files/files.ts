// The user's files, and how the workers come to know them.

import { effect, signal } from "@preact/signals";
import type { EngineWorker } from "../../engine/EngineWorker";
import { sampleLog } from "../../engine/facts";
import type { Readable } from "../../engine/generated/types";
import { changeLink, domainsIn, linkedKey } from "../../engine/links";
import { userSources } from "../../engine/pool";
import { address } from "../address";
import type { StoredFile, UserFile } from "./types";

interface Remedy {
  label: string;
  act: () => Promise<unknown>;
}

export const files = signal<readonly UserFile[]>([]);
/** The link and the files of the lesson's experiment on show. They are not stored, and have names of their own. */
export const lessonSources = signal<{ link: string; files: Readable[] }>();
/** Why the latest things that the user asked for were not done, each perhaps with a way forward. */
export const fileProblems = signal<readonly { message: string; remedy?: Remedy }[]>([]);
/** The name of a file that is being read. */
export const opening = signal<string>();
/** Why each file that is not in the browser's storage could not be put there. */
export const unstored = signal<Readonly<Record<string, string | undefined>>>({});

export function reportProblem(message: string, remedy?: Remedy): void {
  fileProblems.value = [...fileProblems.value, { message, remedy }];
}

export const fileNamed = (name: string | undefined) => files.value.find((file) => file.name === name);
export const fileWithId = (id: number) => files.value.find((file) => file.id === id);

let lastId = 0;
export const withId = (file: StoredFile): UserFile => ({ ...file, id: ++lastId });

export const hasDraft = ({ draft, draftReading }: StoredFile) => draft !== undefined || draftReading !== undefined;

/** Whether there is something to learn in the file. */
export const canRun = ({ usable, kind }: UserFile) => usable && (kind === "pomdp" || kind === "log");

/** The user's files that the links name and do not carry. */
export function filesLeftOut(...links: string[]): UserFile[] {
  const named = links.flatMap(domainsIn).flatMap(({ name, packed }) => (packed ? [] : (fileNamed(name) ?? [])));
  return [...new Set(named)];
}

interface SourceEntry {
  /** The workers are given the source again when any of this changes. */
  identity: unknown[];
  give: (worker: EngineWorker) => Promise<unknown>;
}

/** A domain inside the link takes the place of a file of the same name, which stays as it is. */
function sourceEntries(): Map<string, SourceEntry> {
  const ofLesson = lessonSources.value ?? { link: "#", files: [] };
  const own = [...files.value.filter(canRun), ...ofLesson.files].map(
    (file: Readable & { packed?: string }): [string, SourceEntry] => [
      file.name,
      {
        identity: file.packed ? [file.packed] : [file.content, file.reading],
        give: (worker) => worker.call("addFile", file, file.packed ?? null),
      },
    ],
  );
  const linked = [address.value, ofLesson.link]
    .flatMap(domainsIn)
    .flatMap(({ name, packed }): [string, SourceEntry][] => {
      if (!packed) return [];
      const link = changeLink("#", { domain: name, learner: "markov", [linkedKey(name)]: packed });
      return [[name, { identity: [packed], give: (worker) => worker.call("readLink", link) }]];
    });
  // Every worker has the samples already. Listed here, one runs in Your data as the user's own logs do.
  const sample = domainsIn(address.value)
    .filter(({ name }) => sampleLog(name))
    .map(({ name }): [string, SourceEntry] => [name, { identity: [], give: async () => {} }]);
  return new Map([...sample, ...own, ...linked]);
}

/** Keeps the workers' sources in step with the files and the address. */
export function offerFilesToWorkers(): void {
  let earlier = new Map<string, SourceEntry>();
  effect(() => {
    const current = sourceEntries();
    let changed = current.size !== earlier.size;
    for (const [name, { identity }] of current) {
      const same = earlier.get(name);
      if (same?.identity.every((part, index) => part === identity[index])) current.set(name, same);
      else changed = true;
    }
    earlier = current;
    if (changed) userSources.value = new Map([...current].map(([name, { give }]) => [name, give]));
  });
}
