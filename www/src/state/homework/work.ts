// A student's answers. They are kept by assignment and by the question's id, so they outlast edits of the lesson.
import type { AnswerMark, Assignment, HomeworkQuestion, StudentAnswer } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { useAnswer } from "../../ui/useAnswer";
import { isText, keptInBrowser } from "../lessons/keptInBrowser";

export interface Work {
  answer: StudentAnswer;
  /** The last check of this answer, with the fingerprint that its question had. */
  checked?: { question: string; mark: AnswerMark };
}

/** Where the answers to one assignment's questions are read and written. */
export interface Workbook {
  get(id: string): Work | undefined;
  set(id: string, work?: Work): void;
}

const works = keptInBrowser<Work>("psr-homework-1", ({ answer }) => isText(answer.text));
const details = keptInBrowser<string>("psr-student-1", isText);

export const hasUnstoredWork = works.hasUnstored;
export const studentName = () => details.get("name") ?? "";
export const setStudentName = (name: string) => details.set("name", name || undefined);

export const workbookOf = (assignment: string): Workbook => ({
  get: (id) => works.get(JSON.stringify([assignment, id])),
  set: (id, work) => works.set(JSON.stringify([assignment, id]), work),
});

export const noAnswer = (id: string): StudentAnswer => ({
  id,
  text: "",
  options: [],
  file: "",
  learner: "",
  settings: [],
});

export const answerIn = (workbook: Workbook, id: string) => ({ ...noAnswer(id), ...workbook.get(id)?.answer });

export function markIn(workbook: Workbook, { id, fingerprint }: HomeworkQuestion): AnswerMark | undefined {
  const checked = workbook.get(id)?.checked;
  return checked?.question === fingerprint ? checked.mark : undefined;
}

/** The numbers of the questions without an answer, and how many answers are known to be right. */
export function useProgress({ name, questions }: Assignment) {
  const workbook = workbookOf(name);
  const pairs = questions.map(({ id, source }): [string, string] => [source, JSON.stringify(answerIn(workbook, id))]);
  const answered = useAnswer(() => ask("areAnswered", pairs), [JSON.stringify(pairs)]).value;
  if (!answered) return undefined;
  return {
    unanswered: questions.filter((_, index) => !answered[index]).map(({ number }) => number),
    right: questions.filter((question) => markIn(workbook, question)?.status === "right").length,
  };
}

/** The file to hand in. */
export function submissionText({ name, questions }: Assignment): Promise<string> {
  const workbook = workbookOf(name);
  const answers = questions.filter(({ id }) => workbook.get(id)).map(({ id }) => answerIn(workbook, id));
  const submission = { assignment: name, name: studentName(), saved: new Date().toISOString(), answers };
  return ask("writeSubmission", JSON.stringify(submission));
}

/** Takes up the answers in a saved file. Gives the way back to the answers that were there. */
export async function continueFrom(file: File, { name }: Assignment): Promise<() => void> {
  const { submission } = await ask("readSubmission", { name: file.name, content: file, reading: {} });
  if (submission.assignment !== name) throw new Error(`It answers another assignment: “${submission.assignment}”.`);
  const [workbook, earlierName] = [workbookOf(name), studentName()];
  const earlier = submission.answers.map(({ id }) => ({ id, work: workbook.get(id) }));
  for (const answer of submission.answers) workbook.set(answer.id, { answer });
  setStudentName(submission.name);
  return () => {
    for (const { id, work } of earlier) workbook.set(id, work);
    setStudentName(earlierName);
  };
}
