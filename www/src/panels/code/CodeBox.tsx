import { useEffect, useRef, useState } from "preact/hooks";
import { learnerTitle } from "../../engine/facts";
import { sourceKey } from "../../engine/links";
import { linkValue } from "../../state/address";
import { chosenCode } from "../../state/choices";
import { isUnstored, programs } from "../../state/code/kept";
import type { Run } from "../../state/runs/Run";
import { Button } from "../../ui/Button";
import { messageOf } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Segmented } from "../../ui/Segmented";
import { Restrictable } from "../Restrictable";
import { CodeConsent } from "../run/CodeConsent";
import { runCode, supplyStarter } from "./actions";
import { Console } from "./Console";
import { Editor } from "./Editor";
import { lineOf } from "./faults";
import { Reference } from "./Reference";
import { StartFrom } from "./StartFrom";
import { useProgram } from "./useProgram";
import "./code.css";

function Source({ label, run }: { label: string; run?: Run }) {
  const base = linkValue(sourceKey(label)) ?? "";
  const { held, show, change, isEdited } = useProgram(label, base);
  const [[problem, setProblem], [isChoosing, setChoosing]] = [useState<string>(), useState(false)];
  const attempt = (work: Promise<unknown>) =>
    work.then(
      () => setProblem(undefined),
      (error) => setProblem(messageOf(error)),
    );
  useEffect(() => void (base || attempt(supplyStarter(label))), [base]);
  const runShown = () => {
    const text = held.current?.text ?? "";
    attempt(
      runCode(
        label,
        text,
        programs().find((program) => program.text === text),
      ),
    );
  };
  const fault = run?.code.faults.value.get(label);
  const printouts = run?.code.printouts.value.filter(({ combination }) => combination.learner === label) ?? [];
  const message = problem ?? fault?.message.replace(`${label} failed on ${run?.outline.domains}. `, "");
  return (
    <Restrictable name={label}>
      <div class="stack">
        <div class="row">
          <Button kind="primary" icon="play" title="Ctrl+Enter" disabled={!held.current} onClick={runShown}>
            Run code
          </Button>
          <Button expanded={isChoosing} onClick={() => setChoosing(!isChoosing)}>
            Start from…
          </Button>
          {isEdited && <span class="hint">Your changes have not run yet</span>}
        </div>
        {isChoosing && (
          <StartFrom
            shown={held.current}
            onChoose={({ source, needs }, earlier) => {
              setChoosing(false);
              show(source);
              attempt(runCode(label, source, earlier, needs));
            }}
          />
        )}
        {held.current && (
          <Editor
            label={`Source of ${learnerTitle(label)}`}
            text={held.current.text}
            lineAtFault={fault && !isEdited ? lineOf(fault, held.current.text) : null}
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
  const known = useRef(labels);
  useEffect(() => {
    const added = labels.find((other) => !known.current.includes(other));
    known.current = labels;
    if (added) setWanted(added);
  }, [String(labels)]);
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
      {run && <CodeConsent run={run} inEditor={labels.length === 1} />}
      <Source key={label} label={label} run={run} />
    </section>
  );
}
