// Reading a user's file, to find what it is and whether it can be used.
import { catalogue } from "../../engine/generated/catalogue";
import type { EnclosedFile, Overview, Readable, Reading } from "../../engine/generated/types";
import { ask, withWorker } from "../../engine/pool";
import type { StoredFile } from "./types";

/** Chat programs and mail cut or refuse links much longer than this. */
const MOST_PACKED_CHARACTERS = 8000;

export const readableOf = ({ name, text, reading }: EnclosedFile): Readable => ({
  name,
  content: new Blob([text]),
  reading,
});

/** The same text for any two readings that make the same choices. */
export const choicesIn = (reading: Reading) =>
  JSON.stringify(
    Object.entries(reading)
      .filter(([, value]) => value !== null && value !== undefined)
      .sort(),
  );

const overviews = new WeakMap<Blob, Map<string, Promise<Overview>>>();

/** Reads the file on a spare worker, once for each content and set of choices. */
export function overviewOf(file: Readable): Promise<Overview> {
  const [byChoices, choices] = [
    overviews.get(file.content) ?? new Map<string, Promise<Overview>>(),
    choicesIn(file.reading),
  ];
  const overview = byChoices.get(choices) ?? withWorker((worker) => worker.call("overview", file));
  overviews.set(file.content, byChoices.set(choices, overview));
  overview.catch(() => byChoices.delete(choices));
  return overview;
}

/** The most steps of a log that any seed leaves to learn from, which is what a link spells out. */
export async function trainingStepsOf(file: Readable): Promise<number | undefined> {
  const { contents } = await overviewOf(file);
  return contents?.kind === "log" ? contents.trainingSteps : undefined;
}

/** A dropped file is only a reference to the disk, where it may change or go. The copy need not be read again. */
export async function copyOf(dropped: File): Promise<Blob> {
  const copy = await withWorker((worker) => worker.call("copyFile", dropped));
  overviews.set(copy, overviews.get(dropped) ?? new Map());
  return copy;
}

async function packIfSmall(content: Blob): Promise<string | undefined> {
  const packed = await ask("pack", content);
  return packed.length > MOST_PACKED_CHARACTERS ? undefined : packed;
}

/** The record of a file as it now reads. */
export async function examine({ name, content, reading }: Readable): Promise<StoredFile> {
  const { kind, error, textBytes, contents } = await overviewOf({ name, content, reading });
  const mayFit = kind === "pomdp" && !error && textBytes <= catalogue.maxLinkedBytes;
  const design = contents?.kind === "pomdp" ? contents.packedDesign : null;
  const packed = design ?? (mayFit ? await packIfSmall(content) : undefined);
  return { version: 2, name, content, reading, kind, usable: !error, packed };
}
