// The user's code in the browser's storage: what they have typed, and which sources they have agreed to run.
import { signal } from "@preact/signals";

/** The text in the editor. `base` is the packed source in the link, which lags behind until the text is run. */
export interface Program {
  text: string;
  base: string;
}

interface Kept {
  /** The latest comes first in both. */
  programs: Program[];
  allowed: string[];
}

const KEY = "psr-code-1";
const MOST_PROGRAMS = 30;
const MOST_ALLOWED = 50;

const isText = (value: unknown) => typeof value === "string";
const isProgram = (entry: Program | null) => isText(entry?.text) && isText(entry?.base);

function stored(): Kept {
  try {
    const { programs, allowed } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return { programs: programs.filter(isProgram), allowed: allowed.filter(isText) };
  } catch {
    return { programs: [], allowed: [] };
  }
}

const kept = signal(stored());
/** Set while the browser refuses to store the code, which then lasts only until the page is closed. */
export const isUnstored = signal(false);
/** Another tab may push a source out of the stored list while this one runs it. */
const allowedHere = signal<ReadonlySet<string>>(new Set());

addEventListener("storage", ({ key }) => {
  if (key === KEY) kept.value = stored();
});

function change(changes: Partial<Kept>): void {
  kept.value = { ...kept.peek(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(kept.peek()));
    isUnstored.value = false;
  } catch {
    isUnstored.value = true;
  }
}

export const programs = () => kept.value.programs;

/** `next` takes the place of `earlier`. If another tab has changed that meanwhile, both versions stay. */
export function keepProgram(earlier: Program, next: Program): void {
  const isReplaced = ({ text, base }: Program) =>
    text === next.text || (text === earlier.text && base === earlier.base);
  change({ programs: [next, ...kept.peek().programs.filter((other) => !isReplaced(other))].slice(0, MOST_PROGRAMS) });
}

/** The edits that were made to a source stay in the list, but are no longer shown in its place. */
export function detachEdits(base: string): void {
  change({
    programs: kept.peek().programs.map((program) => (program.base === base ? { ...program, base: "" } : program)),
  });
}

export const isAllowed = (packed: string) => allowedHere.value.has(packed) || kept.value.allowed.includes(packed);

/** Only a click of the user's may lead here. */
export function allow(packed: string): void {
  allowedHere.value = new Set(allowedHere.peek()).add(packed);
  change({ allowed: [packed, ...kept.peek().allowed.filter((other) => other !== packed)].slice(0, MOST_ALLOWED) });
}
