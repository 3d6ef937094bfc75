// A teacher's lessons: those of the handout, and those that were opened in this browser.
import { computed, signal } from "@preact/signals";
import { askForPersistence } from "../files/persistence";
import { handout } from "./handout";
import { type Lesson, without } from "./lesson";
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

const placeOf = (lessons: readonly Lesson[], { title }: Lesson) => lessons.findIndex((other) => other.title === title);

/** Where each removed lesson stood, by title. */
const formerPlaces = new Map<string, number>();

/** Takes the place of `earlier`, and replaces any lesson of the same title. False if the browser will not store it. */
export function keepLesson(lesson: StoredLesson, earlier: Lesson = lesson): boolean {
  const stored = changeStored((lessons) => {
    const [place, formerPlace = lessons.length] = [placeOf(lessons, earlier), formerPlaces.get(lesson.title)];
    return without(lessons, [lesson, earlier]).toSpliced(place < 0 ? formerPlace : place, 0, lesson);
  });
  formerPlaces.delete(lesson.title);
  unstored.value = [...without(unstored.value, [lesson, earlier]), ...(stored ? [] : [lesson])];
  if (stored) askForPersistence();
  return stored;
}

/** Makes two stored lessons change places. */
export function swapLessons(one: Lesson, other: Lesson): void {
  changeStored((lessons) => {
    const [first, second] = [placeOf(lessons, one), placeOf(lessons, other)];
    const [atFirst, atSecond] = [lessons[first], lessons[second]];
    return atFirst && atSecond ? lessons.with(first, atSecond).with(second, atFirst) : lessons;
  });
}

export function removeLesson(lesson: StoredLesson): void {
  formerPlaces.set(lesson.title, placeOf(opened.value, lesson));
  changeStored((lessons) => without(lessons, [lesson]));
  unstored.value = without(unstored.value, [lesson]);
  removed.value = [...without(removed.value, [lesson]), lesson];
}
