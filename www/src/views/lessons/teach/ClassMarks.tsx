import { useEffect, useRef, useState } from "preact/hooks";
import type { ClassRow, HomeworkQuestion } from "../../../engine/generated/types";
import { ask } from "../../../engine/pool";
import { type ClassMarking, givenPoints } from "../../../state/homework/ClassMarking";
import type { HandedIn } from "../../../state/homework/handedIn";
import { Button } from "../../../ui/Button";
import { download } from "../../../ui/download";
import { counted, NO_VALUE, slugOf } from "../../../ui/format";
import { Notice } from "../../../ui/Notice";
import { useLatestAnswer } from "../../../ui/useLatestAnswer";
import { Markdown } from "../homework/Markdown";
import { AnswerReview } from "./AnswerReview";

interface Line {
  entry: HandedIn;
  row: ClassRow;
}

/** The answers on show under the table: all those to a question, or all those in a file. */
type Reviewed = { question: string; file?: undefined } | { question?: undefined; file: string };

const byName = new Intl.Collator(undefined, { numeric: true }).compare;
const nameOf = ({ read, file }: HandedIn) => read?.submission.name ?? file;

interface TableProps {
  marking: ClassMarking;
  lines: Line[];
  onReview: (reviewed: Reviewed) => void;
  onRemove: (entries: HandedIn[]) => void;
}

function MarksTable({ marking, lines, onReview, onRemove }: TableProps) {
  const { questions, points } = marking.assignment;
  const pointsIn = ({ entry, row }: Line, question: HomeworkQuestion, index: number) =>
    row.cells[index]?.points ?? <span class="unmarked">{marking.markOf(entry, question) ? "to read" : NO_VALUE}</span>;
  const remarksOn = ({ entry, row }: Line) =>
    questions.flatMap((question) => {
      const note = row.total !== null && marking.markOf(entry, question)?.note;
      // The student's own answers have the rest.
      return note ? `Q${question.number}: ${note.split(". ")[0]?.replace(/\.$/, "").slice(0, 120)}.` : [];
    });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <section class="table-scroll marks" aria-label="Marks" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Student</th>
            {questions.map(({ id, number }) => (
              <th key={id} scope="col">
                <button type="button" title="Read every answer to it" onClick={() => onReview({ question: id })}>
                  Q{number}
                </button>
              </th>
            ))}
            <th scope="col">Total of {points}</th>
            <th scope="col" class="words">
              Remarks
            </th>
            <th scope="col">
              <span class="visually-hidden">Remove</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {lines.map((line) => {
            const { entry, row } = line;
            return (
              <tr key={entry.key}>
                <th scope="row" title={entry.file}>
                  {row.total === null ? (
                    nameOf(entry)
                  ) : (
                    <button type="button" onClick={() => onReview({ file: entry.key })}>
                      {nameOf(entry)}
                    </button>
                  )}
                </th>
                {row.total === null ? (
                  <td class="words" colSpan={questions.length + 2}>
                    <strong>Not marked.</strong> {row.note}
                  </td>
                ) : (
                  <>
                    {questions.map((question, index) => (
                      <td key={question.id}>{pointsIn(line, question, index)}</td>
                    ))}
                    <td>
                      <strong>{row.total}</strong>
                    </td>
                    <td class="words hint">{[row.note, ...remarksOn(line)].join(" ")}</td>
                  </>
                )}
                <td>
                  <Button kind="quiet" icon="close" label={`Remove ${entry.file}`} onClick={() => onRemove([entry])} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

interface ReviewProps {
  marking: ClassMarking;
  lines: Line[];
  reviewed: Reviewed;
  onRerun: (entry: HandedIn, question: HomeworkQuestion) => void;
}

function Review({ marking, lines, reviewed, onRerun }: ReviewProps) {
  const { questions } = marking.assignment;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.scrollIntoView();
  }, [reviewed]);
  const question = questions.find(({ id }) => id === reviewed.question);
  const shown = lines.filter(({ entry, row }) => row.total !== null && (question || entry.key === reviewed.file));
  const [first] = shown;
  if (!first) return null;
  const saved = new Date(first.entry.read?.submission.saved ?? "");
  return (
    <section class="card stack" aria-label="Answers">
      <h2 ref={heading} tabIndex={-1}>
        {question ? `Question ${question.number}` : nameOf(first.entry)}
      </h2>
      <div class="stack prose">
        {question ? (
          <Markdown text={question.ask} />
        ) : (
          <p class="hint">
            {first.entry.file}
            {!Number.isNaN(saved.getTime()) && `, saved ${saved.toLocaleString()} by the student’s clock`}
          </p>
        )}
        {question?.form.kind === "text" && question.form.guide && (
          <Notice>
            <Markdown text={question.form.guide} />
          </Notice>
        )}
        <p class="hint">Points that you type take the place of the page’s, and this browser keeps them.</p>
      </div>
      <ul class="answer-reviews">
        {shown.flatMap(({ entry, row }) =>
          (question ? [question] : questions).map((one) => (
            <AnswerReview
              key={entry.key + one.id}
              marking={marking}
              entry={entry}
              question={one}
              cell={row.cells[questions.indexOf(one)]}
              heading={question ? nameOf(entry) : `Question ${one.number}: ${one.id}`}
              onRerun={() => onRerun(entry, one)}
            />
          )),
        )}
      </ul>
    </section>
  );
}

interface Props {
  marking: ClassMarking;
  entries: readonly HandedIn[];
  onRemove: (entries: HandedIn[]) => void;
}

/** Marks the files for as long as it is on show, and shows their table and their answers. */
export function ClassMarks({ marking, entries, onRemove }: Props) {
  const { lesson, assignment } = marking;
  const [reviewed, setReviewed] = useState<Reviewed>();
  const keys = String(entries.map(({ key }) => key));
  useEffect(() => {
    marking.mark(entries);
    return () => marking.cancel();
  }, [marking, keys]);

  const tabulate = (known = entries.map((entry) => marking.entryOf(entry))) =>
    ask("classTable", lesson.title, lesson.text, known);
  const known = entries.map((entry) => marking.entryOf(entry));
  const version = JSON.stringify(known) + keys;
  const { value, error } = useLatestAnswer(async () => {
    const { rows } = await tabulate(known);
    return { version, lines: rows.flatMap((row, index) => (entries[index] ? { entry: entries[index], row } : [])) };
  }, [version]);
  const lines = value?.lines.toSorted((one, other) => byName(nameOf(one.entry), nameOf(other.entry))) ?? [];

  const [left, count, isRunning] = [marking.left.value, marking.count.value, marking.isRunning.value];
  const isOpen = (index: number) => lines.some(({ row }) => row.cells[index]?.points === null);
  const toRead = lines.reduce((sum, { row }) => sum + row.open, 0);
  const firstOpen = assignment.questions.find((_, index) => isOpen(index));
  const isBusy = isRunning || !value || (value.version !== version && lines.length !== entries.length);
  const save = async () =>
    download(`${slugOf(assignment.name)}-marks.csv`, `\uFEFF${(await tabulate()).csv}`, "text/csv");
  const rerun = (entry: HandedIn, question: HomeworkQuestion) => {
    marking.forget(entry, question);
    marking.mark(entries);
  };
  return (
    <>
      <section class="card stack" aria-label="The class">
        <div class="row apart">
          <div class="row">
            <strong role="status">{isBusy ? "Marking" : left > 0 ? "Stopped" : "Finished"}</strong>
            <span class="muted">
              {counted(entries.length, "file")}
              {left > 0 && `, ${counted(left, "answer")} to go`}
            </span>
            {isRunning && (
              <Button icon="stop" onClick={() => marking.cancel()}>
                Cancel
              </Button>
            )}
            {!isRunning && left > 0 && (
              <Button icon="play" onClick={() => marking.mark(entries)}>
                Continue
              </Button>
            )}
            {left === 0 && firstOpen && (
              <Button onClick={() => setReviewed({ question: firstOpen.id })}>Read {counted(toRead, "answer")}</Button>
            )}
          </div>
          <div class="row">
            <Button kind="quiet" onClick={() => onRemove([...entries])}>
              Remove all
            </Button>
            <Button kind="primary" icon="download" onClick={save}>
              Download CSV
            </Button>
          </div>
        </div>
        {isRunning && <progress aria-label="Marking" value={count - left} max={count} />}
        {error && <Notice problem>{error}</Notice>}
        {givenPoints.hasUnstored() && (
          <Notice problem>This browser will not store your points. Download the CSV before you close the page.</Notice>
        )}
        <MarksTable marking={marking} lines={lines} onReview={setReviewed} onRemove={onRemove} />
      </section>
      {reviewed && <Review marking={marking} lines={lines} reviewed={reviewed} onRerun={rerun} />}
    </>
  );
}
