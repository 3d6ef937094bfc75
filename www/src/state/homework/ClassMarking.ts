import { signal } from "@preact/signals";
import type { AnswerMark, Assignment, ClassEntry, HomeworkQuestion } from "../../engine/generated/types";
import { workerCount } from "../../engine/pool";
import { messageOf } from "../../ui/format";
import { isText, keptInBrowser } from "../lessons/keptInBrowser";
import type { Lesson } from "../lessons/lesson";
import type { HandedIn } from "./handedIn";
import { markAnswer } from "./marking";
import { noAnswer } from "./work";

/** A large class gets marks faster than its table can be drawn. */
const REDRAW_MS = 250;

/** As the teacher typed them. They belong to one answer of one student, so a changed answer is read again. */
export const givenPoints = keptInBrowser<string>("psr-points-1", isText);

export function answerTo({ read }: HandedIn, { id }: HomeworkQuestion) {
  const place = read?.submission.answers.findIndex((answer) => answer.id === id) ?? -1;
  return { answer: read?.submission.answers[place] ?? noAnswer(id), fingerprint: read?.fingerprints[place] ?? "" };
}

export const pointsKey = (entry: HandedIn, question: HomeworkQuestion) =>
  JSON.stringify([entry.table, entry.read?.submission.name, question.id, answerTo(entry, question).fingerprint]);

/** Marks the answers to the teacher's copy of an assignment. No mark is stored, so each visit works them out afresh. */
export class ClassMarking {
  /** The number of different answers that have yet to be marked, of `count`. */
  readonly left = signal(0);
  readonly count = signal(0);
  readonly isRunning = signal(false);
  private readonly marks = new Map<string, AnswerMark>();
  /** The answers that could not be marked, which are tried again next time. */
  private readonly failed = new Set<string>();
  private control = new AbortController();

  constructor(
    readonly lesson: Lesson,
    readonly assignment: Assignment,
  ) {}

  markOf(entry: HandedIn, question: HomeworkQuestion): AnswerMark | undefined {
    // Marks arrive as this falls.
    this.left.value;
    return this.marks.get(this.keyOf(entry, question));
  }

  /** What the engine needs for a file's row. */
  entryOf(entry: HandedIn): ClassEntry {
    const { name = "", assignment = "", saved = "", answers = [] } = entry.read?.submission ?? {};
    return {
      file: entry.file,
      problem: entry.problem ?? null,
      name,
      assignment,
      saved,
      answers: answers.map(({ id }, index) => [id, entry.read?.fingerprints[index] ?? ""]),
      earned: this.assignment.questions.map((question) => this.markOf(entry, question)?.points ?? null),
      given: this.assignment.questions.map((question) => givenPoints.get(pointsKey(entry, question)) ?? ""),
    };
  }

  /** Marks whatever has no mark yet. Learners come last, since they take longest. */
  async mark(entries: readonly HandedIn[]): Promise<void> {
    this.cancel();
    this.control = new AbortController();
    const abort = this.control.signal;
    const { name, questions } = this.assignment;
    const isSlow = ({ form }: HomeworkQuestion) => Number(form.kind === "learner");
    const tasks = new Map(
      questions
        .toSorted((one, other) => isSlow(one) - isSlow(other))
        .flatMap((question) =>
          entries
            .filter(({ read }) => read?.submission.assignment === name)
            .map((entry) => [this.keyOf(entry, question), { entry, question }] as const),
        ),
    );
    for (const key of this.failed) this.marks.delete(key);
    this.failed.clear();
    const waiting = [...tasks].filter(([key]) => !this.marks.has(key));
    const keys = waiting.map(([key]) => key);
    const publish = () => (this.left.value = keys.filter((key) => !this.marks.has(key)).length);
    const timer = setInterval(publish, REDRAW_MS);
    abort.addEventListener("abort", () => {
      clearInterval(timer);
      publish();
    });
    [this.count.value, this.left.value, this.isRunning.value] = [tasks.size, waiting.length, waiting.length > 0];
    const takeTurns = async () => {
      for (let task = waiting.shift(); task; task = waiting.shift()) {
        const [key, { entry, question }] = task;
        const { answer } = answerTo(entry, question);
        const mark = await markAnswer(this.lesson, question, answer, { byTeacher: true, abort }).catch((error) => {
          if (!abort.aborted) this.failed.add(key);
          return leftOpen(error);
        });
        if (abort.aborted) return;
        this.marks.set(key, mark);
      }
    };
    await Promise.all(Array.from({ length: workerCount }, takeTurns));
    if (!abort.aborted) this.cancel();
  }

  /** For a learner that ran out of time on a busy computer. */
  forget(entry: HandedIn, question: HomeworkQuestion): void {
    this.marks.delete(this.keyOf(entry, question));
  }

  /** The marks so far stay. */
  cancel(): void {
    this.control.abort();
    this.isRunning.value = false;
  }

  /** Equal answers are marked once. A fingerprint can be forged, so the answer itself is compared. */
  private keyOf(entry: HandedIn, question: HomeworkQuestion): string {
    const { answer } = answerTo(entry, question);
    if (!entry.read?.submission.answers.includes(answer)) return `blank ${question.id}`;
    const key = answerKeys.get(answer) ?? JSON.stringify(answer);
    answerKeys.set(answer, key);
    return key;
  }
}

const answerKeys = new WeakMap<object, string>();

const leftOpen = (error: unknown): AnswerMark => ({
  status: "open",
  points: null,
  note: `It could not be marked. ${messageOf(error)}`,
  explanation: null,
  conditions: [],
  score: null,
  run: null,
});
