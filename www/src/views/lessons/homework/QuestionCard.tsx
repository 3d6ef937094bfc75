import { useEffect, useRef, useState } from "preact/hooks";
import type { AnswerForm, AnswerMark, HomeworkQuestion, StudentAnswer } from "../../../engine/generated/types";
import { withRestrictions } from "../../../state/address";
import { markAnswer } from "../../../state/homework/marking";
import { answerIn, markIn, type Workbook } from "../../../state/homework/work";
import type { Lesson } from "../../../state/lessons/lesson";
import { experimentOf } from "../../../state/lessons/markdown";
import { Button } from "../../../ui/Button";
import { counted, messageOf } from "../../../ui/format";
import { Icon } from "../../../ui/Icon";
import { ProseLinks } from "../Prose";
import { LearnerAnswer, withDefaults } from "./LearnerAnswer";
import { Markdown } from "./Markdown";
import type { AnswerProps } from "./types";
import { WorldAnswer } from "./WorldAnswer";
import { scoreInWords } from "./words";
import "./homework.css";

const LONGEST_TEXT = 20_000;

function NumberAnswer({ name, answer, onChange, onCheck, within }: AnswerProps & { within: string | null }) {
  return (
    <div class="row">
      <input
        aria-label={`Answer to ${name}`}
        autocomplete="off"
        maxLength={100}
        value={answer.text}
        onInput={(event) => onChange({ text: event.currentTarget.value })}
        onKeyDown={({ key }) => key === "Enter" && onCheck()}
      />
      {within && (
        <span class="hint">
          to within {within}
          {within.endsWith("%") && " of the right number"}
        </span>
      )}
    </div>
  );
}

function ChoiceAnswer({ name, answer, onChange, options, several }: AnswerProps & (AnswerForm & { kind: "choice" })) {
  const isChosen = (option: string) => answer.options.includes(option);
  const toggled = (option: string) => options.filter((other) => isChosen(other) !== (other === option));
  const lost = answer.options.filter((option) => !options.includes(option));
  return (
    <fieldset class="options" aria-label={`Answer to ${name}`}>
      {several && <p class="hint">Choose all that are true.</p>}
      {options.map((option) => (
        <label key={option} class="checkbox">
          <input
            type={several ? "checkbox" : "radio"}
            name={name}
            checked={isChosen(option)}
            onChange={() => onChange({ options: several ? toggled(option) : [option] })}
          />
          <span>
            <Markdown text={option} inline />
          </span>
        </label>
      ))}
      {lost.length > 0 && (
        <p class="hint">You chose “{lost.join("”, “")}”, which is no longer an option. Choose again.</p>
      )}
    </fieldset>
  );
}

function TextAnswer({ name, answer, onChange }: AnswerProps) {
  return (
    <>
      <textarea
        aria-label={`Answer to ${name}`}
        rows={4}
        maxLength={LONGEST_TEXT}
        value={answer.text}
        onInput={(event) => onChange({ text: event.currentTarget.value })}
      />
      {answer.text.length >= LONGEST_TEXT && <p class="hint">The limit is {counted(LONGEST_TEXT, "character")}.</p>}
    </>
  );
}

/** An explanation is sealed in a students' copy, so its experiments are not among those beside the text. */
const toPlayground = { href: (href: string) => experimentOf(href) && withRestrictions(experimentOf(href) ?? "") };

function Feedback({ mark, form }: { mark: AnswerMark; form: AnswerForm }) {
  const words = { right: "Right.", wrong: "Not right yet.", blank: "Give an answer first.", open: "" }[mark.status];
  return (
    <span class={`feedback ${mark.status}`}>
      {mark.status === "right" && <Icon name="check" />}
      <strong>{words}</strong> {scoreInWords(form, mark)} {mark.note ?? (words ? "" : "Kept for your teacher to mark.")}
    </span>
  );
}

interface Props {
  lesson: Lesson;
  question: HomeworkQuestion;
  workbook: Workbook;
}

export function QuestionCard({ lesson, question, workbook }: Props) {
  const { id, number, form, isChecked } = question;
  const [checking, setChecking] = useState<{ share: number }>();
  const [problem, setProblem] = useState<string>();
  const [output, setOutput] = useState<{ lines: string[]; lineAtFault?: number }>({ lines: [] });
  const control = useRef<AbortController>(undefined);
  useEffect(() => () => control.current?.abort(), []);

  const stop = () => {
    control.current?.abort();
    setChecking(undefined);
  };
  const current = () => (form.kind === "learner" ? withDefaults(form.task, workbook, id) : answerIn(workbook, id));
  const onChange = (changes: Partial<StudentAnswer>) => {
    stop();
    setOutput(({ lines }) => ({ lines }));
    workbook.set(id, { answer: { ...current(), ...changes } });
  };
  const onCheck = async () => {
    stop();
    const [answer, own] = [current(), new AbortController()];
    control.current = own;
    const show = (share: number) => own.signal.aborted || setChecking({ share });
    if (form.kind === "learner") show(0);
    setProblem(undefined);
    setOutput({ lines: [] });
    try {
      const mark = await markAnswer(lesson, question, answer, {
        byTeacher: false,
        abort: own.signal,
        onProgress: show,
        onPrint: (line) => setOutput(({ lines }) => ({ lines: [...lines, line] })),
        onFault: (lineAtFault) => setOutput(({ lines }) => ({ lines, lineAtFault })),
      });
      // Another tab may have changed the answer meanwhile.
      if (!own.signal.aborted && JSON.stringify(current()) === JSON.stringify(answer))
        workbook.set(id, { answer, checked: { question: question.fingerprint, mark } });
    } catch (error) {
      if (!own.signal.aborted) setProblem(`It could not be checked. ${messageOf(error)}`);
    }
    if (control.current === own) stop();
  };

  const mark = checking ? undefined : markIn(workbook, question);
  const props = { name: `question ${number}`, answer: current(), mark, onChange, onCheck };
  return (
    <section class="stack homework-question" aria-label={`Question ${number}`}>
      <div class="row apart">
        <span class="eyebrow">Question {number}</span>
        <span class="hint">{counted(question.points, "point")}</span>
      </div>
      <Markdown text={question.ask} />
      {form.kind === "number" && <NumberAnswer {...props} within={form.within} />}
      {form.kind === "choice" && <ChoiceAnswer {...props} {...form} />}
      {form.kind === "text" && <TextAnswer {...props} />}
      {form.kind === "world" && <WorldAnswer {...props} conditions={form.conditions} />}
      {form.kind === "learner" && <LearnerAnswer {...props} {...output} task={form.task} />}
      <div class="checking">
        {isChecked ? (
          <Button onClick={checking ? stop : onCheck}>{checking ? "Stop" : "Check"}</Button>
        ) : (
          <span class="hint">Your teacher marks this one.</span>
        )}
        {checking && <progress aria-label={`Checking question ${number}`} value={checking.share} />}
        <div aria-live="polite">{problem ?? (mark && <Feedback mark={mark} form={form} />)}</div>
      </div>
      {mark?.explanation && (
        <ProseLinks.Provider value={toPlayground}>
          <Markdown text={mark.explanation} />
        </ProseLinks.Provider>
      )}
      {question.hint && mark?.status !== "right" && (
        <details>
          <summary>Hint</summary>
          <Markdown text={question.hint} />
        </details>
      )}
    </section>
  );
}
