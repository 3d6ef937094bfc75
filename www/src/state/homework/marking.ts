// Has an answer marked. The engine holds the rules, and this runs a learner's trials for it.
import { signal } from "@preact/signals";
import { TIME_LIMIT_ADVICE } from "../../engine/code/timeLimit";
import type { EngineWorker } from "../../engine/EngineWorker";
import { reportOf } from "../../engine/errors";
import type { AnswerMark, HomeworkQuestion, LearnerRun, Row, StudentAnswer } from "../../engine/generated/types";
import { changeLink, isCode, keyParts, pairsOf, valuesOf } from "../../engine/links";
import { ask, withWorker, workerCount } from "../../engine/pool";
import { queueOfJobs, SLICE_MS } from "../../engine/scheduler";
import { formatSeconds } from "../../ui/format";
import { renamedSources } from "../lessons/enclosedFiles";
import type { Lesson } from "../lessons/lesson";

export interface MarkingOptions {
  byTeacher: boolean;
  abort: AbortSignal;
  /** Is given the share of a learner's trials that is done. */
  onProgress?(share: number): void;
  /** Is given each line that code prints in its first trial. */
  onPrint?(line: string): void;
  /** Is given the line at which code failed. */
  onFault?(line: number): void;
}

const trials = queueOfJobs(workerCount);

/** The learner is at fault, and not the question or the page. */
class LearnerFailure extends Error {}

/** Under names of their own, the question's worlds and logs cannot be taken for any others. */
function prepare(lesson: Lesson, run: LearnerRun) {
  const { link, files } = renamedSources(lesson, run.link, (name) => `homework/${name}`);
  const supply = (worker: EngineWorker) => Promise.all(files.map((file) => worker.call("addFile", file, null)));
  return { link, supply };
}

/** The question's experiment with the simplest learner in place of the student's. */
function withoutAnswer(link: string, learner: string): string {
  const settings = pairsOf(link).filter(([key]) => keyParts(key).owner === learner);
  return changeLink(link, { ...Object.fromEntries(settings.map(([key]) => [key, undefined])), learner: "markov" });
}

async function runTrials(lesson: Lesson, run: LearnerRun, count: number, options: MarkingOptions): Promise<Row[]> {
  const { abort, onProgress, onPrint, onFault } = options;
  const { link, supply } = prepare(lesson, run);
  const learner = valuesOf(link).get("learner") ?? "";
  const isStopped = signal(abort.aborted);
  const shares = Array.from({ length: count }, () => 0);

  await withWorker(async (worker) => {
    await supply(worker);
    await worker.call("readLink", link).catch(async (error) => {
      if (!worker.alive) throw error;
      // If this is refused too, as for a missing world, the question is at fault.
      await worker.call("readLink", withoutAnswer(link, learner));
      throw new LearnerFailure(error.message);
    });
  }, abort);
  const kind = isCode(learner) ? (await import("../../engine/code/codeWorkers")).codeWorkers : undefined;
  await kind?.modules();

  const runTrial = (_: unknown, job: number) =>
    new Promise<Row[]>((resolve, reject) => {
      let [rows, deadline] = [[] as Row[], 0];
      abort.throwIfAborted();
      abort.addEventListener("abort", () => reject(abort.reason));
      trials.add({
        name: "the learner",
        kind: kind && (async () => kind),
        async start(worker) {
          if (job === 0) worker.onPrint = ({ text }) => onPrint?.(text);
          await supply(worker);
          await worker.call("startTrial", link, job);
          [rows, deadline] = [[], performance.now() + 1000 * run.seconds];
        },
        async slice(worker) {
          if (performance.now() > deadline)
            throw new Error(`It was still running after ${formatSeconds(run.seconds)}, and was stopped.`);
          const report = await worker.call("advance", SLICE_MS);
          rows.push(...report.rows);
          shares[job] = report.finished ? 1 : report.progress;
          onProgress?.(shares.reduce((sum, share) => sum + share) / count);
          if (report.finished) resolve(rows);
          return report;
        },
        isCancelled: () => isStopped.value,
        onFailure(reason, cause) {
          const { line } = reportOf(cause);
          if (line !== null) onFault?.(line);
          const preamble = `${learner} failed on ${valuesOf(link).get("domain")}. `;
          reject(new LearnerFailure(reason.replace(preamble, "").replace(TIME_LIMIT_ADVICE, "")));
        },
      });
    });
  try {
    return (await Promise.all(shares.map(runTrial))).flat();
  } finally {
    isStopped.value = true;
  }
}

/** Fails if the question cannot be run here, or on an abort. A learner that fails gets a mark that says why. */
export async function markAnswer(
  lesson: Lesson,
  { source, form }: HomeworkQuestion,
  answer: StudentAnswer,
  options: MarkingOptions,
): Promise<AnswerMark> {
  const args = [source, JSON.stringify(answer), options.byTeacher] as const;
  const mark = await (form.kind === "world"
    ? withWorker((worker) => worker.call("markAnswer", ...args), options.abort)
    : ask("markAnswer", ...args));
  if (!mark.run || form.kind !== "learner") return mark;
  return runTrials(lesson, mark.run, form.task.trials, options).then(
    (rows) => ask("markRun", source, rows, null),
    (error) => (error instanceof LearnerFailure ? ask("markRun", source, [], error.message) : Promise.reject(error)),
  );
}
