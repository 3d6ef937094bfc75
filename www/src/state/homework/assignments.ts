import type { Assignment } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { useAnswer } from "../../ui/useAnswer";
import { hasQuestions, type Lesson } from "../lessons/lesson";

export const assignmentOf = ({ title, text }: Lesson) => ask("readAssignment", title, text);

/** The lesson's questions, if it has any, once the engine has read them. */
export function useAssignment(lesson: Lesson): Assignment | undefined {
  const read = async () => (hasQuestions(lesson) ? assignmentOf(lesson) : undefined);
  return useAnswer(read, [lesson.title, lesson.text]).value;
}
