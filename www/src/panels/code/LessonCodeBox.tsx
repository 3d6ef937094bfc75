import type { ComponentChildren } from "preact";
import { learnerTitle } from "../../engine/facts";
import { isUnstored } from "../../state/code/kept";
import type { Run } from "../../state/runs/Run";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { Console } from "./Console";
import { Editor } from "./Editor";
import { lineOf } from "./faults";
import { Reference } from "./Reference";
import { type LessonCode, useLessonCode } from "./useLessonCode";
import "./code.css";

function Box({ code, run }: { code: LessonCode; run?: Run }) {
  const { label, text = "" } = code;
  const fault = run?.code.faults.value.get(label);
  const printouts = run?.code.printouts.value ?? [];
  return (
    <section class="card stack code-box in-lesson" aria-label="Your code">
      <div class="row">
        <h2>{learnerTitle(label)}</h2>
        <Button kind="primary" icon="play" title="Ctrl+Enter" onClick={code.run}>
          Run code
        </Button>
        {code.isChanged && (
          <Button kind="quiet" title="Your version stays under Start from, in the playground" onClick={code.restore}>
            Back to the first version
          </Button>
        )}
        {code.isUnrun && <span class="hint">Your changes have not run yet</span>}
      </div>
      <Editor
        label={`Source of ${learnerTitle(label)}`}
        text={text}
        lineAtFault={fault && !code.isUnrun ? lineOf(fault, text) : null}
        onChange={code.change}
        onRun={code.run}
      />
      {code.problem && <Notice problem>{code.problem}</Notice>}
      {isUnstored.value && <Notice problem>This browser will not store your code. Copy it before you leave.</Notice>}
      {run && printouts.length > 0 && <Console printouts={printouts} run={run} />}
      <Reference />
    </section>
  );
}

interface Props {
  link: string;
  /** Draws the experiment. It is given the link with the code in it, and how often the reader has run that. */
  children: (link: string, runs: number, box: (run?: Run) => ComponentChildren) => ComponentChildren;
}

/** A lesson's experiment with the code box in it. */
export function LessonCodeBox({ link, children }: Props) {
  const code = useLessonCode(link);
  if (code.refusal) return <Notice problem>{code.refusal}</Notice>;
  return code.link ? children(code.link, code.runs, (run) => <Box code={code} run={run} />) : null;
}
