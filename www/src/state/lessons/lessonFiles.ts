import { linkAside, NO_LESSON, openLink } from "../address";
import { reportProblem } from "../files/files";
import { handout } from "./handout";
import { lessonOf, MOST_LESSON_BYTES } from "./lesson";
import { keepLesson, ownLessons } from "./ownLessons";

const EXTENSION = /\.(md|markdown)$/i;

export const isLessonFile = (file: File) => EXTENSION.test(file.name);

/** Stores the lesson, and shows it unless the teacher is marking. */
export async function openLessonFile(file: File, isMarking = false): Promise<void> {
  if (file.size > MOST_LESSON_BYTES) throw new Error(`It is over the limit of ${MOST_LESSON_BYTES / 1e6} MB.`);
  const lesson = lessonOf(await file.text(), file.name.replace(EXTENSION, ""));
  if (/[\0\uFFFD]/.test(lesson.title + lesson.text))
    throw new Error("It is not text in UTF-8. Save it with that encoding.");
  if (lesson.text === "") throw new Error("It has no text.");
  // Links to the lesson that it replaces lead to it.
  const { name } = ownLessons.value.find(({ title }) => title === lesson.title) ?? lesson;
  if (!keepLesson({ ...lesson, name, openedIn: handout.savedAt }))
    reportProblem("The browser would not store this lesson, so it lasts only until the page is closed.");
  if (!isMarking) await openLink(linkAside({ ...NO_LESSON, view: "lessons", lesson: name }));
}
