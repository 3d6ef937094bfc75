import { useMemo } from "preact/hooks";
import { factsAsSeen } from "../../engine/facts";
import type { Answer, Labels, Pair, Question } from "../../engine/generated/types";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { useVisibleAnswer } from "../../state/runs/useFocusAnswer";
import { CollapsibleCard } from "../../ui/CollapsibleCard";
import { formatNumber, isNumber } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { useAnswer } from "../../ui/useAnswer";
import { useSessionState } from "../../ui/useSessionState";
import { Chips, StepPicker, stepInWords } from "./TestBuilder";
import "./inside.css";

const FIRST_QUESTION: Question = { history: [], test: [] };

/** A question stays for every model that has the same actions and observations. */
function useQuestion(labels: Labels) {
  const key = useMemo(() => `question ${JSON.stringify(labels)}`, [labels]);
  return useSessionState(key, FIRST_QUESTION);
}

function Probabilities({ reply: { learned, fromStart, midRun, impossible } }: { reply: Answer }) {
  const twoTruths = isNumber(midRun) && formatNumber(midRun) !== formatNumber(fromStart);
  const figures = {
    Learned: learned,
    True: midRun ?? fromStart,
    "True, at the start of a run": twoTruths ? fromStart : null,
  };
  return (
    <>
      <dl class="answers">
        {Object.entries(figures).map(
          ([name, value]) =>
            isNumber(value) && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{formatNumber(value)}</dd>
              </div>
            ),
        )}
      </dl>
      <p class="hint">
        {learned === null && "The learner has no model yet. "}
        {impossible && "This history cannot happen, so there is no true answer. "}
        {twoTruths && "A model learned from one unbroken run takes the history to begin at a random moment of it."}
      </p>
    </>
  );
}

interface FormProps {
  domain?: string;
  labels: Labels;
  question: Question;
  onChange: (question: Question) => void;
  answer: { value?: Answer; error?: string };
}

function Form({ domain, labels, question, onChange, answer }: FormProps) {
  const add = (part: keyof Question) => (step: Pair) => onChange({ ...question, [part]: [...question[part], step] });
  const steps = (part: keyof Question, name: string, empty: string) => (
    <Chips
      name={name}
      domain={domain}
      empty={empty}
      items={question[part].map((step) => stepInWords(labels, step))}
      onRemove={(index) => onChange({ ...question, [part]: question[part].toSpliced(index, 1) })}
    />
  );
  return (
    <div class="ask">
      <div class="stack">
        <p class="hint">After this history, if the agent takes the test’s actions, how likely is it to see all that?</p>
        <StepPicker labels={labels} targets={{ "Add to history": add("history"), "Add to test": add("test") }} />
        {steps("history", "History", "nothing yet")}
        {steps("test", "Test", "add a step, and the model gives its chance")}
      </div>
      <div aria-live="polite">
        {answer.error && <Notice problem>{answer.error}</Notice>}
        {answer.value && question.test.length > 0 && <Probabilities reply={answer.value} />}
      </div>
    </div>
  );
}

/** Questions for a model that does not change. Give it a new `key` for another model. */
export function AskModel({ labels, ask }: { labels: Labels; ask: (question: Question) => Promise<Answer> }) {
  const [question, setQuestion] = useQuestion(labels);
  const answer = useAnswer(() => ask(question), [question]);
  return <Form labels={labels} question={question} onChange={setQuestion} answer={answer} />;
}

function AskTrial({ focus, labels, watching }: { focus: FocusTrial; labels: Labels; watching: boolean }) {
  const [question, setQuestion] = useQuestion(labels);
  const asked = question.test.length > 0;
  const answer = useVisibleAnswer(focus, watching && asked, () => focus.call("askTrial", question), [question]);
  return (
    <Form
      domain={focus.combination.domain}
      labels={labels}
      question={question}
      onChange={setQuestion}
      answer={answer}
    />
  );
}

/** Questions for the focus trial, whose answers follow its learning. */
export function AskPanel({ focus }: { focus: FocusTrial }) {
  const labels = factsAsSeen(focus.combination)?.labels;
  return (
    <CollapsibleCard title="Ask the model">
      {(watching) => labels && <AskTrial focus={focus} labels={labels} watching={watching} />}
    </CollapsibleCard>
  );
}
