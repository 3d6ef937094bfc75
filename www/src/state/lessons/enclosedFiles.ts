// The worlds and logs that a lesson's experiments use: gathered on its author's device, and run on a reader's.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Readable } from "../../engine/generated/types";
import { domainsIn, renameDomains } from "../../engine/links";
import { ask, withWorker } from "../../engine/pool";
import { readableOf } from "../files/examine";
import { canRun, filesLeftOut, lessonSources } from "../files/files";
import type { UserFile } from "../files/types";
import { hasQuestions, type Lesson } from "./lesson";
import { experimentsIn, scoredExperimentsIn, tokensOf } from "./markdown";

/** No file on a disk has a slash in its name, so these names clash with none of the reader's. */
const nameInLesson = (name: string) => `lesson/${name}`;

const notHeldBy = (lesson: Lesson, files: UserFile[]) =>
  files.filter(({ name }) => !lesson.files?.some((file) => file.name === name));

/** The user's files that the lesson needs and does not hold. */
export function filesLacking(lesson: Lesson): UserFile[] {
  const tokens = tokensOf(lesson.text);
  return notHeldBy(lesson, filesLeftOut(...experimentsIn(tokens), ...scoredExperimentsIn(tokens)));
}

/** The text that students get, in which the answers to questions are sealed or removed. */
export const handedOutText = async (lesson: Lesson) =>
  hasQuestions(lesson) ? ask("handOut", lesson.text) : lesson.text;

/** The lesson as it is handed out, with these files in it. */
export async function enclose(lesson: Lesson, files: UserFile[]): Promise<Lesson> {
  const enclosed = [...(lesson.files ?? [])];
  for (const { name, reading, content } of files)
    enclosed.push({
      name,
      reading,
      text: await withWorker((worker) => worker.call("fileText", { name, reading, content })),
    });
  return { name: lesson.name, title: lesson.title, text: await handedOutText(lesson), files: enclosed };
}

/** The lesson's files that a link names and does not carry. */
export function enclosedFor({ files = [] }: Lesson, link: string): Readable[] {
  const named = domainsIn(link).filter(({ packed }) => !packed);
  return files.filter((file) => named.some(({ name }) => name === file.name)).map(readableOf);
}

/** The worlds and logs that a link names, the lesson's own or else the user's, and the link, all under new names. */
export function renamedSources(lesson: Lesson, link: string, renamed: (name: string) => string) {
  const files = [...enclosedFor(lesson, link), ...notHeldBy(lesson, filesLeftOut(link)).filter(canRun)];
  const own = [...files, ...domainsIn(link).filter(({ packed }) => packed)];
  return {
    link: renameDomains(link, new Map(own.map(({ name }) => [name, renamed(name)]))),
    files: files.map(({ name, content, reading }) => ({ name: renamed(name), content, reading })),
  };
}

/** Gives the workers an experiment's worlds and logs while the component lives. Then gives the link that names them. */
export function useLessonSources(lesson: Lesson, link: string): string | undefined {
  const [ready, setReady] = useState<string>();
  useLayoutEffect(() => {
    lessonSources.value = renamedSources(lesson, link, nameInLesson);
    setReady(lessonSources.value.link);
    return () => (lessonSources.value = undefined);
  }, [link]);
  return ready;
}
