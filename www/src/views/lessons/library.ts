import { type Lesson, lessonOf } from "../../state/lessons/lesson";
import { slugOf } from "../../ui/format";
import glossaryText from "./glossary.md?raw";

const texts = import.meta.glob<string>("./texts/*.md", { query: "?raw", import: "default", eager: true });
const homework = import.meta.glob<string>("./assignments/*.md", { query: "?raw", import: "default", eager: true });

/** In the order of their files' numbers. What follows the number is the lesson's name in links, and must not change. */
const lessonsIn = (files: Record<string, string>): Lesson[] =>
  Object.entries(files).map(([path, text]) => ({
    ...lessonOf(text, path),
    name: path.replace(/^.*\/\d+-|\.md$/g, ""),
  }));

export const builtInLessons = lessonsIn(texts);
export const readyAssignments = lessonsIn(homework);

export const glossary: Lesson = { ...lessonOf(glossaryText, "Glossary"), name: "glossary" };

const definitions = glossary.text
  .split(/^#(?=# )/m)
  .slice(1)
  .map((entry) => lessonOf(entry, ""));

/** The glossary's entry for a term, in the singular or the plural. */
export function definitionOf(term: string): Lesson | undefined {
  return definitions.find(({ title }) => [slugOf(title), `${slugOf(title)}s`].includes(slugOf(term)));
}
