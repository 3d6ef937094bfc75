import type { EnclosedFile } from "../../engine/generated/types";
import { slugOf } from "../../ui/format";

export const MOST_LESSON_BYTES = 1e6;

export interface Lesson {
  /** The value of `lesson` in a link. */
  name: string;
  title: string;
  /** Markdown, without the title. */
  text: string;
  /** The author's worlds and logs, in a lesson that has been handed out. */
  files?: EnclosedFile[];
}

/** The title is the first-level heading that the text starts with, or else the fallback. */
export function lessonOf(markdown: string, fallbackTitle: string): Lesson {
  const text = markdown.replace(/\r\n?/g, "\n").trim();
  const [heading = "", title = fallbackTitle] = text.match(/^# +(.+)/) ?? [];
  return { name: `own:${title}`, title, text: text.slice(heading.length).trim() };
}

export const markdownOf = ({ title, text }: Lesson) => `# ${title}\n\n${text}`;

/** Spares a plain lesson the wait for the engine, which finds the questions themselves. */
export const hasQuestions = ({ text }: Lesson) => /(```|~~~)\s*question\s*$/im.test(text);

/** Older links name a lesson by only the letters and digits of its title. */
export const lessonNamed = (lessons: readonly Lesson[], name?: string) =>
  lessons.find((lesson) => lesson.name === name) ?? lessons.find(({ title }) => `own-${slugOf(title)}` === name);

/** The lessons whose titles none of the others has. */
export const without = <One extends Lesson>(lessons: readonly One[], others: readonly Lesson[]) =>
  lessons.filter((lesson) => !others.some(({ title }) => title === lesson.title));
