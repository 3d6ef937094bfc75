import { useEffect, useRef, useState } from "preact/hooks";
import { domainFacts, domainTitle, learnerTitle } from "../../engine/facts";
import type { Symbol as Label } from "../../engine/generated/types";
import { sourceKey } from "../../engine/links";
import { ask } from "../../engine/pool";
import { linkValue } from "../../state/address";
import { chosenCode, chosenDomains } from "../../state/choices";
import type { Printout } from "../../state/code/CodeOutput";
import { isUnstored, keepProgram, type Program, programs } from "../../state/code/kept";
import { combinationTitle } from "../../state/results";
import type { Run } from "../../state/runs/Run";
import { Button } from "../../ui/Button";
import { counted, messageOf } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Segmented } from "../../ui/Segmented";
import { useAnswer } from "../../ui/useAnswer";
import { Restrictable } from "../Restrictable";
import { runCode } from "./actions";
import { Editor } from "./Editor";
import { FIRST_SOURCE, STARTERS } from "./starters";
import "./code.css";

const LABELS_SHOWN = 20;

const titleOf = ({ text }: Program) =>
  `${text.trim().split("\n")[0]?.replace(/^\W+/, "").slice(0, 40)} (${counted(text.trimEnd().split("\n").length, "line")})`;

function StartFrom({
  shown,
  run,
}: {
  shown?: Program;
  run: (...choice: [text: string, edited?: Program, needs?: Record<string, string | number | undefined>]) => void;
}) {
  const earlier = programs().filter(({ text }) => text !== shown?.text);
  const choose = (select: HTMLSelectElement) => {
    const [starter, program] = [
      STARTERS[select.selectedIndex - 1],
      earlier[select.selectedIndex - 1 - STARTERS.length],
    ];
    select.selectedIndex = 0;
    if (starter) run(starter.source, undefined, starter.needs);
    else if (program) run(program.text, program);
  };
  return (
    <select aria-label="Start from" onChange={(event) => choose(event.currentTarget)}>
      <option>Start from…</option>
      {STARTERS.map(({ title }) => (
        <option key={title}>{title}</option>
      ))}
      {earlier.length > 0 && (
        <optgroup label="Your earlier code">
          {earlier.map((program) => (
            <option key={program.text}>{titleOf(program)}</option>
          ))}
        </optgroup>
      )}
    </select>
  );
}

function Console({ printouts, run }: { printouts: Printout[]; run: Run }) {
  const heading = ({ combination, steps }: Printout) =>
    [
      combination.sweep_value === null ? "Trial 1" : `${combinationTitle(combination)}, trial 1`,
      run.outline.domains.length > 1 && domainTitle(combination.domain),
      counted(steps, "step"),
    ]
      .filter(Boolean)
      .join(", ");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <section class="code-console" aria-label="Console" tabIndex={0}>
      {printouts.map((printout) => (
        <div key={heading(printout)}>
          <p class="hint">{heading(printout)}</p>
          <pre>{printout.lines.join("\n")}</pre>
        </div>
      ))}
    </section>
  );
}

function Reference() {
  const [domain = ""] = chosenDomains();
  const labels = domainFacts(domain, linkValue("rewards") === "observed")?.labels;
  const numbered = (symbols: Label[]) =>
    symbols
      .slice(0, LABELS_SHOWN)
      .map(({ label }, index) => `${index}: ${label}`)
      .join(", ") + (symbols.length > LABELS_SHOWN ? ", …" : "");
  return (
    <details>
      <summary>What the code is given</summary>
      <div class="stack hint">
        <p>
          At each checkpoint a new <code>constructor(actions, observations)</code> gets the two counts, and{" "}
          <code>fit(episodes)</code> the data. On the test run, <code>reset()</code> starts each episode, and each step
          has <code>predict(action)</code> and then <code>observe(action, observation)</code>.
        </p>
        {labels && (
          <p>
            The actions of {domainTitle(domain)} are {numbered(labels.actions)}. Its observations are{" "}
            {numbered(labels.observations)}.
          </p>
        )}
        <p>
          A matrix is an array of rows. You have <code>zeros(2, 3)</code>, <code>sum(v)</code>,{" "}
          <code>normalise(v)</code>, <code>dot(u, v)</code>, <code>transpose(A)</code>, <code>multiply(A, B)</code>,{" "}
          <code>pinv(A)</code>, and <code>svd(A)</code>, which gives <code>values</code> and a <code>left</code> and{" "}
          <code>right</code> vector for each. <code>console.log</code> prints here, and <code>Math.random</code> follows
          the seed.
        </p>
        <p>
          A sweep can vary any line like <code>const rank = 5;</code>. The code also joins the leaderboard, under
          Papers. Ctrl+Enter runs it, and Escape and then Tab leaves the editor.
        </p>
      </div>
    </details>
  );
}

/** The editor's text: the user's edits to the link's source if there are any, or else that source. */
function useProgram(base: string) {
  const unpacked = useAnswer(async () => (base ? ask("unpack", base) : FIRST_SOURCE), [base]);
  const source = unpacked.stale ? undefined : (unpacked.value?.replace(/\r\n?/g, "\n") ?? "");
  const [held, redraw] = [useRef<Program>(undefined), useState<Program>()[1]];
  if (source !== undefined && held.current?.base !== base)
    held.current = (base && programs().find((program) => program.base === base)) || { text: source, base };
  const change = (text: string) => {
    if (!held.current) return;
    const next = { ...held.current, text };
    keepProgram(held.current, next);
    held.current = next;
    redraw(next);
  };
  return { held, change, isEdited: source !== undefined && held.current?.text !== source };
}

function Source({ label, run }: { label: string; run?: Run }) {
  const { held, change, isEdited } = useProgram(linkValue(sourceKey(label)) ?? "");
  const [problem, setProblem] = useState<string>();
  const start = (...choice: Parameters<Parameters<typeof StartFrom>[0]["run"]>) =>
    runCode(label, ...choice).then(
      () => setProblem(undefined),
      (error) => setProblem(messageOf(error)),
    );
  const runShown = () => {
    const program = held.current;
    if (program)
      start(
        program.text,
        programs().find(({ text }) => text === program.text),
      );
  };
  const fault = run?.code.faults.value.get(label);
  const printouts = run?.code.printouts.value.filter(({ combination }) => combination.learner === label) ?? [];
  const message = problem ?? fault?.message;
  return (
    <Restrictable name={label}>
      <div class="stack">
        <div class="row">
          <Button kind="primary" icon="play" title="Ctrl+Enter" onClick={runShown}>
            Run code
          </Button>
          <StartFrom shown={held.current} run={start} />
          {isEdited && <span class="hint">Changed since it ran</span>}
        </div>
        {held.current && (
          <Editor
            label={`Source of ${learnerTitle(label)}`}
            text={held.current.text}
            lineAtFault={isEdited ? undefined : fault?.line}
            onChange={change}
            onRun={runShown}
          />
        )}
        {message && <Notice problem>{message}</Notice>}
        {isUnstored.value && (
          <Notice problem>This browser will not store your code. Once you run it, the link holds it.</Notice>
        )}
        {run && printouts.length > 0 && <Console printouts={printouts} run={run} />}
        <Reference />
      </div>
    </Restrictable>
  );
}

/** The editor of the address's own learners, with what they print and why they fail. */
export function CodeBox({ run }: { run?: Run }) {
  const labels = chosenCode();
  const [wanted, setWanted] = useState<string>();
  const label = labels.find((other) => other === wanted) ?? labels[0];
  const [failed] = run?.code.faults.value.keys() ?? [];
  useEffect(() => setWanted((chosen) => failed ?? chosen), [failed]);
  if (!label) return null;
  return (
    <section class="card stack code-box" aria-label="Your code">
      {labels.length > 1 ? (
        <Segmented
          label="Which code"
          options={labels.map((value) => ({ value, label: learnerTitle(value) }))}
          value={label}
          onChange={setWanted}
        />
      ) : (
        <h2>{learnerTitle(label)}</h2>
      )}
      <Source key={label} label={label} run={run} />
    </section>
  );
}
