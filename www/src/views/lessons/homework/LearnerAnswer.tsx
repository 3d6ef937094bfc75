import { useRef } from "preact/hooks";
import { domainFacts, domainTitle, learnerOf, learnerTitle } from "../../../engine/facts";
import type { Control, LearnerTask, StudentAnswer } from "../../../engine/generated/types";
import { isCode, valuesOf } from "../../../engine/links";
import { numbered } from "../../../panels/code/numbered";
import { answerIn, type Workbook } from "../../../state/homework/work";
import { counted, ungrouped } from "../../../ui/format";
import { CodeEditor } from "./CodeEditor";
import starter from "./starter.txt?raw";
import type { AnswerProps } from "./types";
import { measureName, thresholdOf } from "./words";

/** The answer as it is shown, which is the first learner and the starting code until the student changes them. */
export function withDefaults(task: LearnerTask, workbook: Workbook, id: string): StudentAnswer {
  const answer = answerIn(workbook, id);
  const [first = ""] = task.learners;
  const text = workbook.get(id) || !task.learners.some(isCode) ? answer.text : (task.starter ?? starter);
  return { ...answer, text, learner: task.learners.includes(answer.learner) ? answer.learner : first };
}

function Setting({ control, value, onChange }: { control: Control; value?: string; onChange: (text: string) => void }) {
  const { kind, name, help, allowed } = control;
  const shown = value ?? control.default;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each branch is one
    <label title={`${help} It takes ${allowed}.`}>
      {name}
      {kind.type === "switch" ? (
        <input
          type="checkbox"
          checked={shown === "1"}
          onChange={(event) => onChange(event.currentTarget.checked ? "1" : "0")}
        />
      ) : kind.type === "choice" ? (
        <select value={shown} onChange={(event) => onChange(event.currentTarget.value)}>
          {kind.options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : (
        <input
          autocomplete="off"
          placeholder={control.default}
          value={value ?? ""}
          onInput={({ currentTarget: { value } }) => onChange(kind.type === "integer" ? ungrouped(value) : value)}
        />
      )}
    </label>
  );
}

function Settings({ answer, onChange }: Pick<AnswerProps, "answer" | "onChange">) {
  const controls = learnerOf(answer.learner)?.settings ?? [];
  const values = new Map(answer.settings);
  const change = (key: string, text: string) =>
    onChange({ settings: [...new Map(values).set(key, text)].filter(([, value]) => value !== "") });
  const fields = (advanced: boolean) => (
    <div class="answer-settings">
      {controls
        .filter((control) => control.advanced === advanced)
        .map((control) => (
          <Setting
            key={control.key}
            control={control}
            value={values.get(control.key)}
            onChange={(text) => change(control.key, text)}
          />
        ))}
    </div>
  );
  return (
    <>
      {fields(false)}
      <details>
        <summary>More on its settings</summary>
        <div class="stack">
          {fields(true)}
          {controls.map(({ key, name, help }) => (
            <p key={key} class="hint">
              <strong>{name}.</strong> {help}
            </p>
          ))}
        </div>
      </details>
    </>
  );
}

function Given({ task }: { task: LearnerTask }) {
  const labels = domainFacts(task.domain, valuesOf(task.experiment).get("rewards") === "observed")?.labels;
  return (
    <details>
      <summary>What the code is given</summary>
      <div class="stack hint">
        <p>
          <code>constructor(actions, observations)</code> gets the two counts, and <code>fit(episodes)</code> the data.
          Then <code>reset()</code> starts the test run, and each step has <code>predict(action)</code> and{" "}
          <code>observe(action, observation)</code>.
        </p>
        {labels && (
          <p>
            The actions are {numbered(labels.actions)}. The observations are {numbered(labels.observations)}.
          </p>
        )}
        <p>
          You have <code>zeros</code>, <code>sum</code>, <code>normalise</code>, <code>dot</code>,{" "}
          <code>transpose</code>, <code>multiply</code>, <code>pinv</code>, <code>svd</code> and{" "}
          <code>console.log</code>. Ctrl+Enter checks the code. Escape and then Tab leaves the editor.
        </p>
      </div>
    </details>
  );
}

interface Props extends AnswerProps {
  task: LearnerTask;
  /** What the code printed in its last check. */
  lines: string[];
  lineAtFault?: number;
}

export function LearnerAnswer({ name, answer, onChange, onCheck, task, lines, lineAtFault }: Props) {
  const earlierSettings = useRef(new Map<string, StudentAnswer["settings"]>()).current;
  const choose = (learner: string) => {
    earlierSettings.set(answer.learner, answer.settings);
    onChange({ learner, settings: earlierSettings.get(learner) ?? [] });
  };
  return (
    <>
      <p>
        <strong>Goal</strong> on {domainTitle(task.domain)}: {measureName(task)} of at most {thresholdOf(task)}
        {task.steps !== null && `, after ${counted(task.steps, "step")}`}
        {task.trials > 1 && `, as the mean of ${task.trials} trials`}.
      </p>
      {!task.learners.every(isCode) && (
        <div class="row">
          <select
            aria-label={`Learner for ${name}`}
            value={answer.learner}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {task.learners.map((learner) => (
              <option key={learner} value={learner}>
                {learnerTitle(learner)}
              </option>
            ))}
          </select>
        </div>
      )}
      {isCode(answer.learner) ? (
        <>
          <CodeEditor
            label={`Code for ${name}`}
            text={answer.text}
            lineAtFault={lineAtFault}
            onChange={(text) => onChange({ text })}
            onRun={onCheck}
          />
          {lines.length > 0 && (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
            <section class="code-console" aria-label={`Console of ${name}`} tabIndex={0}>
              <pre>{lines.join("\n")}</pre>
            </section>
          )}
          <Given task={task} />
        </>
      ) : (
        <Settings answer={answer} onChange={onChange} />
      )}
    </>
  );
}
