import { type Changes, changeLink } from "../../engine/links";
import { address, NO_LESSON } from "../../state/address";
import type { Lesson } from "../../state/lessons/lesson";

/** A link that leaves the lesson, or the teacher's page, on show. */
export const linkAway = (changes: Changes) => changeLink(address.value, { ...NO_LESSON, ...changes });

/** Without a lesson, it leads to the list. */
export const linkTo = (lesson?: Lesson & { packed?: string }) =>
  linkAway({ lesson: lesson?.name, lesson_text: lesson?.packed });

export const linkToTeach = (teach: "write" | "mark", lesson?: string) => linkAway({ teach, lesson });
