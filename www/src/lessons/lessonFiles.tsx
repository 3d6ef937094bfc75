import { signal } from "@preact/signals";
import { edit } from "../app/address";
import { Button } from "../ui/Button";
import { messageOf } from "../ui/format";
import { Notice } from "../ui/Notice";
import { keepLesson, lessonOf } from "./ownLessons";

const EXTENSION = /\.(md|markdown)$/i;
const MOST_MEGABYTES = 1;

const problem = signal<string>();

export const isLessonFile = (file: File) => EXTENSION.test(file.name);

async function open(file: File): Promise<void> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`it is over the limit of ${MOST_MEGABYTES} MB.`);
  const lesson = lessonOf(await file.text(), file.name.replace(EXTENSION, ""));
  if (/[\0\uFFFD]/.test(lesson.title + lesson.text))
    throw new Error("it is not text in UTF-8. Save it with that encoding.");
  if (lesson.text === "") throw new Error("it has no text.");
  try {
    keepLesson(lesson);
  } catch {
    problem.value = "The browser would not store this lesson, so it lasts only until the page is closed.";
  }
  await edit({ view: "lessons", lesson: lesson.name });
}

export async function openLessonFiles(files: File[]): Promise<void> {
  problem.value = undefined;
  for (const file of files) {
    await open(file).catch((error) => (problem.value = `${file.name} was not opened: ${messageOf(error)}`));
  }
}

/** Says what is wrong with a Markdown file that could not be opened as a lesson. */
export function LessonProblem() {
  if (!problem.value) return null;
  return (
    <Notice problem>
      {problem.value} <Button kind="quiet" icon="close" label="Dismiss" onClick={() => (problem.value = undefined)} />
    </Notice>
  );
}
