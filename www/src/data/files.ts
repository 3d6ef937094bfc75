// The user's files, and how the workers come to know them.
import { effect, signal } from "@preact/signals";
import { address } from "../app/address";
import type { EngineWorker } from "../engine/EngineWorker";
import { changeLink, pairsOf } from "../engine/links";
import { userSources } from "../engine/pool";
import type { StoredFile, UserFile } from "./types";

const LINKED_KEY = "file.";

interface Remedy {
  label: string;
  act: () => Promise<unknown>;
}

export const files = signal<readonly UserFile[]>([]);
/** Why the latest things that the user asked for were not done, each perhaps with a way forward. */
export const troubles = signal<readonly { message: string; remedy?: Remedy }[]>([]);
/** The name of a file that is being read. */
export const opening = signal<string>();
/** Why each file that is not in the browser's storage could not be put there. */
export const unstored = signal<Readonly<Record<string, string | undefined>>>({});

export function complain(message: string, remedy?: Remedy): void {
  troubles.value = [...troubles.value, { message, remedy }];
}

export const fileNamed = (name: string | undefined) => files.value.find((file) => file.name === name);
export const fileWithId = (id: number) => files.value.find((file) => file.id === id);

let lastId = 0;
export const withId = (file: StoredFile): UserFile => ({ ...file, id: ++lastId });

export const hasDraft = ({ draft, draftReading }: StoredFile) => draft !== undefined || draftReading !== undefined;

/** Whether there is something to learn in the file. */
export const canRun = ({ usable, kind }: UserFile) => usable && (kind === "pomdp" || kind === "log");

/** The key under which a link carries a domain. */
export const linkedKey = (name: string) => LINKED_KEY + name;

interface Offer {
  /** The workers are given the source again when any of this changes. */
  identity: unknown[];
  give: (worker: EngineWorker) => Promise<unknown>;
}

/** A domain inside the link takes the place of a file of the same name, which stays as it is. */
function offers(): Map<string, Offer> {
  const own = files.value.filter(canRun).map((file): [string, Offer] => [
    file.name,
    {
      identity: file.packed ? [file.packed] : [file.content, file.reading],
      give: (worker) => worker.call("addFile", file, file.packed),
    },
  ]);
  const linked = pairsOf(address.value)
    .filter(([key]) => key.startsWith(LINKED_KEY))
    .map(([key, packed]): [string, Offer] => {
      const domain = key.slice(LINKED_KEY.length);
      const link = changeLink("#", { domain, learner: "markov", [key]: packed });
      return [domain, { identity: [packed], give: (worker) => worker.call("readLink", link) }];
    });
  return new Map([...own, ...linked]);
}

/** Keeps the workers' sources in step with the files and the address. */
export function offerFilesToWorkers(): void {
  let earlier = new Map<string, Offer>();
  effect(() => {
    const current = offers();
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
