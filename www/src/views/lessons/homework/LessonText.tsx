import { useMemo } from "preact/hooks";
import type { Assignment } from "../../../engine/generated/types";
import type { Workbook } from "../../../state/homework/work";
import type { Lesson } from "../../../state/lessons/lesson";
import { tokensOf } from "../../../state/lessons/markdown";
import { lazy } from "../../../ui/lazy";
import { Notice } from "../../../ui/Notice";
import { Prose, Questions } from "../Prose";

const QuestionCard = lazy(() => import("./QuestionCard").then((m) => m.QuestionCard));

interface Props {
  lesson: Lesson;
  /** Until the engine has read them, the questions are left out. */
  assignment?: Assignment;
  workbook: Workbook;
}

/** A lesson's text, with its questions ready to be answered. */
export function LessonText({ lesson, assignment, workbook }: Props) {
  const text = assignment?.text ?? lesson.text;
  const tokens = useMemo(() => tokensOf(text), [text]);
  const draw = (number: string) => {
    const question = assignment?.questions.find((other) => other.number === Number(number));
    if (question) return <QuestionCard key={question.id} lesson={lesson} question={question} workbook={workbook} />;
    const mistake = assignment?.mistakes.find((other) => other.number === Number(number));
    return (
      mistake && (
        <Notice>
          <strong>Question {mistake.number} has a mistake.</strong> {mistake.message}
        </Notice>
      )
    );
  };
  return (
    <Questions.Provider value={draw}>
      <Prose tokens={tokens} />
    </Questions.Provider>
  );
}
