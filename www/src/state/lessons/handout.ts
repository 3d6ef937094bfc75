// The lessons, and the experiment with code, that a teacher has saved into this copy of the single file.
import { changeLink } from "../../engine/links";
import type { Lesson } from "./lesson";

const ELEMENT_ID = "psr-lessons";

interface Handout {
  /** Tells one saved file from another. */
  savedAt?: number;
  lessons: Lesson[];
  link?: string;
}

export const handout: Handout = JSON.parse(document.getElementById(ELEMENT_ID)?.textContent ?? '{ "lessons": [] }');

/** The lessons as an element that is never run. With no `<` left in it, no lesson can end the element early. */
export function handoutTag(lessons: Lesson[], link?: string): string {
  const data = JSON.stringify({ savedAt: Date.now(), lessons, link } satisfies Handout).replaceAll("<", "\\u003c");
  return lessons.length > 0 || link ? `<script type="application/json" id="${ELEMENT_ID}">${data}</script>` : "";
}

// A file that a teacher has saved opens on their code, or else on their lesson.
if (handout.link && !location.hash) history.replaceState(null, "", handout.link);
if (handout.lessons[0] && !location.hash) {
  history.replaceState(null, "", changeLink("#", { view: "lessons", lesson: handout.lessons[0].name }));
}
