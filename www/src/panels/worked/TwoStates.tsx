import { domainFacts, domainTitle } from "../../engine/facts";
import type { Labels, Pair, WorkedStates } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { Segmented } from "../../ui/Segmented";
import { useAnswer } from "../../ui/useAnswer";
import { useSessionState } from "../../ui/useSessionState";
import { BeliefPicture, PredictionPicture } from "./StatePictures";
import { BayesWorking, BeliefTable, CorePredictions, PredictionWorking } from "./Working";
import { stepsWords, stepWords } from "./words";
import "./worked.css";

const STEPS_SHOWN = 6;

function History({ labels, history }: { labels: Labels; history: Pair[] }) {
  const earlier = history.length > STEPS_SHOWN ? "…; " : "";
  return (
    <p class="history" aria-live="polite">
      <span class="muted">History:</span> {earlier}
      {stepsWords(labels, history.slice(-STEPS_SHOWN)) || "nothing yet"}
    </p>
  );
}

interface SidesProps {
  domain: string;
  labels: Labels;
  names: string[];
  states: WorkedStates;
  last?: Pair;
  action: number;
}

function Sides({ domain, labels, names, states, last, action }: SidesProps) {
  const { update } = states;
  const heading = (rule: string) => last && <h4>{`${rule}, for “${stepWords(labels, last)}”`}</h4>;
  return (
    <div class="two-sides">
      <section aria-label="Belief">
        <h3>
          Belief <span class="muted">What is the hidden state?</span>
        </h3>
        <BeliefPicture domain={domain} belief={states.belief} names={names} />
        <BeliefTable belief={states.belief} names={names} />
        <div>
          {heading("Bayes’ rule")}
          {update && <BayesWorking states={states} update={update} names={names} />}
        </div>
      </section>
      <section aria-label="Predictions">
        <h3>
          Predictions <span class="muted">What will I observe?</span>
        </h3>
        <PredictionPicture {...{ domain, labels, last, action }} chances={states.next[action] ?? []} />
        <CorePredictions states={states} />
        <div>
          {heading("The PSR update")}
          {update && <PredictionWorking states={states} update={update} />}
        </div>
      </section>
    </div>
  );
}

/** A belief beside a predictive state, after steps that the reader chooses, with the working of the last update. */
export function TwoStates({ domain }: { domain: string }) {
  const [history, setHistory] = useSessionState<Pair[]>(`worked history ${domain}`, []);
  const [action, setAction] = useSessionState(`worked action ${domain}`, 0);
  const { value, error } = useAnswer(
    async () => ({ history, states: await ask("workedStates", domain, history) }),
    [domain, history],
  );
  const facts = domainFacts(domain);
  const startAgain = (
    <Button kind="quiet" icon="reset" onClick={() => setHistory([])}>
      Start again
    </Button>
  );
  if (error)
    return (
      <Notice problem>
        {error} {history.length > 0 && startAgain}
      </Notice>
    );
  if (!value || !facts?.states) return null;
  const [{ labels }, { states }] = [facts, value];
  const possible = (states.next[action] ?? []).flatMap((chance, observation) => (chance > 0 ? observation : []));
  // The buttons are those of the history on screen, so a second click before the answer adds no impossible step.
  const take = (observation: number) => setHistory([...value.history, { action, observation }]);
  return (
    <section class="card stack worked" aria-label="Belief and predictions">
      <div class="row apart">
        <h2>{domainTitle(domain)}: two ways to keep a state</h2>
        <div class="row">
          <Button kind="quiet" onClick={() => setHistory(history.slice(0, -1))}>
            Undo
          </Button>
          {startAgain}
        </div>
      </div>
      <div class="step-choice">
        <span class="muted">You do</span>
        <Segmented
          label="The action"
          options={labels.actions.map(({ phrase }, index) => ({ value: index, label: phrase }))}
          value={action}
          onChange={setAction}
        />
        <span class="muted">and then</span>
        <fieldset class="row" aria-label="The observation">
          {possible.map((observation, place) => (
            // Keyed by place, so that the keyboard's focus stays when the choices change.
            <Button key={place} icon="plus" onClick={() => take(observation)}>
              {labels.observations[observation]?.phrase}
            </Button>
          ))}
        </fieldset>
      </div>
      <History labels={labels} history={value.history} />
      <Sides {...{ domain, labels, states, action }} names={facts.states} last={value.history.at(-1)} />
    </section>
  );
}
