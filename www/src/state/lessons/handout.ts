// The lessons that a teacher has saved into this copy of the single file.
import { changeLink } from "../../engine/links";
import type { Lesson } from "./lesson";

const ELEMENT_ID = "psr-lessons";

interface Handout {
  /** Tells one saved file from another. */
  savedAt?: number;
  lessons: Lesson[];
}

export const handout: Handout = JSON.parse(document.getElementById(ELEMENT_ID)?.textContent ?? '{ "lessons": [] }');

/** The lessons as an element that is never run. With no `<` left in it, no lesson can end the element early. */
export function handoutTag(lessons: Lesson[]): string {
  const data = JSON.stringify({ savedAt: Date.now(), lessons } satisfies Handout).replaceAll("<", "\\u003c");
  return lessons.length > 0 ? `<script type="application/json" id="${ELEMENT_ID}">${data}</script>` : "";
}

// A file that a teacher has saved opens on their lesson.
if (handout.lessons[0] && !location.hash) {
  history.replaceState(null, "", changeLink("#", { view: "lessons", lesson: handout.lessons[0].name }));
}
