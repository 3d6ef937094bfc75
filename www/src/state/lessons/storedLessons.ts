// Lessons in the browser's storage, which other tabs and other releases share.
import { signal } from "@preact/signals";
import { type Lesson, without } from "./lesson";

const VERSION = 1;
/** The second is used while the first holds what another release wrote, which must stay as it is. */
const PLACES = ["psr-lessons", `psr-lessons-${VERSION}`];

export interface StoredLesson extends Lesson {
  /** The `savedAt` of the handout on which the lesson's file was dropped, if it was. */
  openedIn?: number;
}

/** Nothing if this release cannot read the place, or if storage is denied, as in some frames and private windows. */
function read(place: string): StoredLesson[] | undefined {
  try {
    const text = localStorage.getItem(place);
    if (text === null) return [];
    const { version, lessons } = JSON.parse(text);
    return version === VERSION && Array.isArray(lessons) ? lessons : undefined;
  } catch {
    return undefined;
  }
}

function readAll(): StoredLesson[] {
  const [first = [], second = []] = PLACES.map(read);
  return [...first, ...without(second, first)];
}

export const storedLessons = signal(readAll());
addEventListener("storage", () => (storedLessons.value = readAll()));

/** Applies `change` to what is stored at this moment. False if the browser will not store the result. */
export function changeStored(change: (lessons: StoredLesson[]) => StoredLesson[]): boolean {
  const [place, spare] = PLACES.filter(read);
  if (!place) return false;
  try {
    localStorage.setItem(place, JSON.stringify({ version: VERSION, lessons: change(readAll()) }));
    if (spare) localStorage.removeItem(spare);
  } catch {
    return false;
  }
  storedLessons.value = readAll();
  return true;
}
