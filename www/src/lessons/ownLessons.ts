// A teacher's lessons: those saved into this copy of the single file, and those kept in this browser.
import { computed, signal } from "@preact/signals";
import { slugOf } from "../ui/format";

const PLACE = "psr-lessons";
const VERSION = 1;

export interface Lesson {
  /** The value of `lesson` in a link. */
  name: string;
  title: string;
  /** Markdown, without the title. */
  text: string;
}

/** The title is the first-level heading that the text starts with, or else the fallback. */
export function lessonOf(markdown: string, fallbackTitle: string): Lesson {
  const text = markdown.replace(/\r\n?/g, "\n").trim();
  const [heading = "", title = fallbackTitle] = text.match(/^# +(.+)/) ?? [];
  return { name: `own-${slugOf(title)}`, title, text: text.slice(heading.length).trim() };
}

function read(stored: () => string | null | undefined): Lesson[] {
  try {
    const { version, lessons } = JSON.parse(stored() ?? "{}");
    return version === VERSION ? lessons : [];
  } catch {
    // A frame or a private window may be denied storage.
    return [];
  }
}

const write = (lessons: Lesson[]) => JSON.stringify({ version: VERSION, lessons });

const savedInFile = read(() => document.getElementById(PLACE)?.textContent);
export const keptHere = signal(read(() => localStorage.getItem(PLACE)));

const without = (lessons: Lesson[], others: Pick<Lesson, "name">[]) =>
  lessons.filter((lesson) => !others.some(({ name }) => name === lesson.name));

export const ownLessons = computed(() => [...without(savedInFile, keptHere.value), ...keptHere.value]);

/** False if the browser will not store the change, which then lasts until the page is closed. */
function change(edit: (lessons: Lesson[]) => Lesson[]): boolean {
  // Another tab may have added lessons since this one opened.
  const stored = read(() => localStorage.getItem(PLACE));
  keptHere.value = edit([...without(keptHere.value, stored), ...stored]);
  try {
    localStorage.setItem(PLACE, write(keptHere.value));
    return true;
  } catch {
    return false;
  }
}

/** Replaces any lesson of the same title. */
export const keepLesson = (lesson: Lesson) => change((lessons) => [...without(lessons, [lesson]), lesson]);
export const forgetLesson = (lesson: Lesson) => change((lessons) => without(lessons, [lesson]));

/** The lessons as an element that is never run. With no `<` left in it, no lesson can end the element early. */
export function lessonsTag(): string {
  const data = write(ownLessons.value).replaceAll("<", "\\u003c");
  return ownLessons.value.length > 0 ? `<script type="application/json" id="${PLACE}">${data}</script>` : "";
}

// A file that a teacher has saved opens on their lesson.
if (savedInFile[0] && !location.hash) {
  history.replaceState(null, "", `#v=1&view=lessons&lesson=${encodeURIComponent(savedInFile[0].name)}`);
}
