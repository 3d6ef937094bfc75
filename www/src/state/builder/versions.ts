// The builder's history, for Undo and Redo. It lasts as long as the tab, so Back and a reload lose nothing.
import { keptInTab } from "../keptInTab";

const MOST_UNDONE = 200;

/** A design after one edit. */
export interface Version {
  name: string;
  packed: string;
  /** The same for all edits of one world. */
  world: number;
  /** What that world was started from. */
  origin?: string;
}

interface Versions {
  list: Version[];
  /** The index of the present one. */
  at: number;
}

const kept = keptInTab<Versions>("builder");
const FORMAT = "1";

const versions = (): Versions => kept.get(FORMAT) ?? { list: [], at: -1 };

export const allVersions = () => versions().list;

/** The present version, or with -1 and 1 those that Undo and Redo lead to. */
export const versionAt = (offset: number): Version | undefined => versions().list[versions().at + offset];

export function moveBy(offset: number): void {
  kept.set(FORMAT, { ...versions(), at: versions().at + offset });
}

/** Makes a version the present one, unless it is that already. */
export function record(version: Version): void {
  const [{ list, at }, present] = [versions(), versionAt(0)];
  if (present?.name === version.name && present.packed === version.packed) return;
  const longer = [...list.slice(0, at + 1), version].slice(-MOST_UNDONE - 1);
  kept.set(FORMAT, { list: longer, at: longer.length - 1 });
}
