import { edit } from "../app/address";
import { complain } from "../data/files";
import { keepLesson, lessonOf } from "./ownLessons";

const EXTENSION = /\.(md|markdown)$/i;
const MOST_MEGABYTES = 1;

export const isLessonFile = (file: File) => EXTENSION.test(file.name);

export async function openLessonFile(file: File): Promise<void> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`It is over the limit of ${MOST_MEGABYTES} MB.`);
  const lesson = lessonOf(await file.text(), file.name.replace(EXTENSION, ""));
  if (/[\0\uFFFD]/.test(lesson.title + lesson.text))
    throw new Error("It is not text in UTF-8. Save it with that encoding.");
  if (lesson.text === "") throw new Error("It has no text.");
  if (!keepLesson(lesson))
    complain("The browser would not store this lesson, so it lasts only until the page is closed.");
  await edit({ view: "lessons", lesson: lesson.name });
}
