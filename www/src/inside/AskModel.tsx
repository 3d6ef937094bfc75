import { useState } from "preact/hooks";
import { domainFacts } from "../engine/facts";
import type { FocusTrial } from "../run/FocusTrial";
import { formatNumber, isNumber } from "../ui/format";
import { Notice } from "../ui/Notice";
import { useAnswer } from "../ui/useAnswer";
import type { Pair, Question, Reply } from "../world/types";
import { Fold } from "./Fold";
import { Chips, type Labels, StepPicker, stepInWords } from "./TestBuilder";
import { useWatched } from "./useWatched";

const FIRST_QUESTION: Question = { history: [], test: [] };

function Answer({ reply: { learned, fromStart, midRun, impossible } }: { reply: Reply }) {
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
  labels: Labels;
  question: Question;
  onChange: (question: Question) => void;
  answer: { value?: Reply; error?: string };
}

function Form({ labels, question, onChange, answer }: FormProps) {
  const add = (part: keyof Question) => (step: Pair) => onChange({ ...question, [part]: [...question[part], step] });
  const steps = (part: keyof Question, name: string, empty: string) => (
    <Chips
      name={name}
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
        {answer.value && question.test.length > 0 && <Answer reply={answer.value} />}
      </div>
    </div>
  );
}

/** Questions for a model that does not change. Give it a new `key` for another model. */
export function AskModel({ labels, ask }: { labels: Labels; ask: (question: Question) => Promise<Reply> }) {
  const [question, setQuestion] = useState(FIRST_QUESTION);
  const answer = useAnswer(() => ask(question), [question]);
  return <Form labels={labels} question={question} onChange={setQuestion} answer={answer} />;
}

function AskTrial({ focus, labels, watching }: { focus: FocusTrial; labels: Labels; watching: boolean }) {
  const [question, setQuestion] = useState(FIRST_QUESTION);
  const asked = question.test.length > 0;
  const answer = useWatched(focus, watching && asked, () => focus.call("askTrial", question), [question]);
  return <Form labels={labels} question={question} onChange={setQuestion} answer={answer} />;
}

/** Questions for the focus trial, whose answers follow its learning. */
export function AskPanel({ focus }: { focus: FocusTrial }) {
  const { domain } = focus.combination;
  const labels = domainFacts(domain)?.labels;
  return (
    <Fold title="Ask the model">
      {(watching) => labels && <AskTrial key={domain} focus={focus} labels={labels} watching={watching} />}
    </Fold>
  );
}
