import type { AnswerMark, StudentAnswer } from "../../../engine/generated/types";

/** What the control of each kind of question is given. */
export interface AnswerProps {
  /** Names the question, as in "question 3". */
  name: string;
  answer: StudentAnswer;
  mark?: AnswerMark;
  onChange: (changes: Partial<StudentAnswer>) => void;
  onCheck: () => void;
}
