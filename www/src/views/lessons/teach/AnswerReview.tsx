import type { ComponentChildren } from "preact";
import { learnerTitle } from "../../../engine/facts";
import type { AnswerMark, ClassCell, HomeworkQuestion, StudentAnswer } from "../../../engine/generated/types";
import { isCode } from "../../../engine/links";
import { answerTo, type ClassMarking, givenPoints, pointsKey } from "../../../state/homework/ClassMarking";
import type { HandedIn } from "../../../state/homework/handedIn";
import { Button } from "../../../ui/Button";
import { Conditions } from "../homework/Conditions";
import { scoreInWords } from "../homework/words";
import "../homework/homework.css";

const Source = ({ summary, text }: { summary: string; text: string }) => (
  <details>
    <summary>{summary}</summary>
    <pre>{text}</pre>
  </details>
);

/** All that a student wrote is shown as plain text. */
function Given({
  question: { form },
  answer,
  mark,
}: {
  question: HomeworkQuestion;
  answer: StudentAnswer;
  mark?: AnswerMark;
}) {
  if (mark?.status === "blank") return <p class="muted">No answer.</p>;
  if (form.kind === "world")
    return (
      <>
        <Source summary={answer.file || "The world"} text={answer.text} />
        <Conditions conditions={form.conditions} mark={mark} />
      </>
    );
  if (form.kind !== "learner")
    return <p class="as-typed">{form.kind === "choice" ? answer.options.join("\n") : answer.text}</p>;
  const learner = answer.learner || (form.task.learners[0] ?? "");
  if (isCode(learner)) return <Source summary="The code" text={answer.text} />;
  return <p>{[learnerTitle(learner), ...answer.settings.map((pair) => pair.join(" = "))].join(", ")}</p>;
}

interface Props {
  marking: ClassMarking;
  entry: HandedIn;
  question: HomeworkQuestion;
  cell?: ClassCell;
  heading: ComponentChildren;
  onRerun: () => void;
}

/** One student's answer to one question, with a box for the teacher's points. */
export function AnswerReview({ marking, entry, question, cell, heading, onRerun }: Props) {
  const [mark, key] = [marking.markOf(entry, question), pointsKey(entry, question)];
  const verdict = mark && { right: "Right.", wrong: "Wrong.", blank: "", open: "" }[mark.status];
  const mayRerun = question.form.kind === "learner" && mark?.note;
  return (
    <li class="answer-review">
      <div class="stack">
        <h3>{heading}</h3>
        <Given question={question} answer={answerTo(entry, question).answer} mark={mark} />
        {mark && (verdict || mark.note) && (
          <p class={`feedback ${mark.status}`}>
            <strong>{verdict}</strong> {scoreInWords(question.form, mark)} {mark.note}
          </p>
        )}
        {mayRerun && (
          <div>
            <Button onClick={onRerun}>Run it again</Button>
          </div>
        )}
      </div>
      <div class="points">
        <input
          aria-label={`Points of ${entry.read?.submission.name} for question ${question.number}`}
          aria-invalid={Boolean(cell?.problem)}
          inputMode="decimal"
          autocomplete="off"
          maxLength={12}
          placeholder={String(mark?.points ?? "")}
          value={givenPoints.get(key) ?? ""}
          onInput={(event) => givenPoints.set(key, event.currentTarget.value || undefined)}
        />{" "}
        of {question.points}
        {cell?.problem && (
          <p class="hint" role="alert">
            {cell.problem}
          </p>
        )}
      </div>
    </li>
  );
}
