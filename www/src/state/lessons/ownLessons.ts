// A teacher's lessons: those of the handout, and those that were opened in this browser.
import { computed, signal } from "@preact/signals";
import { askForPersistence } from "../files/persistence";
import { handout } from "./handout";
import { without } from "./lesson";
import { changeStored, type StoredLesson, storedLessons } from "./storedLessons";

/** Those that the browser would not store. They last until the page is closed. */
const unstored = signal<StoredLesson[]>([]);
const removed = signal<StoredLesson[]>([]);

const opened = computed(() => [...without(storedLessons.value, unstored.value), ...unstored.value]);

/** A lesson that was opened elsewhere may be older than this handout's of the same title, so it gives way. */
export const ownLessons = computed(() => {
  const openedHere = opened.value.filter(({ openedIn }) => openedIn === handout.savedAt);
  const handedOut = without(handout.lessons, openedHere);
  return [...handedOut, ...without(opened.value, handedOut)];
});

/** Those that can be brought back, until the page is closed. */
export const removedLessons = computed(() => without(removed.value, opened.value));

/** Replaces any lesson of the same title. False if the browser will not store it. */
export function keepLesson(lesson: StoredLesson): boolean {
  const stored = changeStored((lessons) => [...without(lessons, [lesson]), lesson]);
  unstored.value = [...without(unstored.value, [lesson]), ...(stored ? [] : [lesson])];
  if (stored) askForPersistence();
  return stored;
}

export function removeLesson(lesson: StoredLesson): void {
  changeStored((lessons) => without(lessons, [lesson]));
  unstored.value = without(unstored.value, [lesson]);
  removed.value = [...without(removed.value, [lesson]), lesson];
}
