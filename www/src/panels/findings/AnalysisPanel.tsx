import type { FunctionComponent } from "preact";
import { linkValue } from "../../state/address";
import type { LogAnalysis } from "../../state/analyses/LogAnalysis";
import { nameState, namesOf } from "../../state/analyses/stateNames";
import { useFindings } from "../../state/analyses/useFindings";
import { Button } from "../../ui/Button";
import { counted, formatSeconds } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Figure } from "./Figure";
import { saveFile } from "./files";
import { Questions } from "./Questions";
import { Reliability } from "./Reliability";
import { SizeSlider } from "./SizeSlider";
import { StateCards, Swatch } from "./StateCards";
import { Timeline } from "./Timeline";
import type { Shown } from "./types";
import { Uses } from "./Uses";
import "./findings.css";

function Stories({ state, states: { count, suggested, cards, stories, reason, recovery } }: Shown) {
  return (
    <section class="stack" aria-label="What stands out">
      <h3>{count === 1 && suggested === 1 ? "No hidden states" : counted(count, "hidden state")}</h3>
      {stories.map(({ states, words, about }) => (
        <p key={words}>
          {states.map((state) => (
            <Swatch key={state} colour={cards[state]?.colour ?? ""} />
          ))}
          {words} <span class="muted">{about}</span>
        </p>
      ))}
      {stories[0] && <Figure state={state} kind={stories[0].figure} />}
      <p class="hint">{count === 1 ? reason : recovery}</p>
    </section>
  );
}

function States({ state, states }: Shown) {
  const { count, cards, fingerprint } = states;
  const onName = (place: number, name: string) => nameState(fingerprint, place, name);
  return (
    <>
      <SizeSlider states={states} />
      {count > cards.length && (
        <p class="hint">That is too many to show one by one, so those that predict alike are shown as one group.</p>
      )}
      <StateCards cards={cards} naming={{ names: namesOf(fingerprint), onName }} />
      <Figure state={state} kind="graph" />
    </>
  );
}

/** By their values of `tab` in a link. */
const BODIES: Record<string, FunctionComponent<Shown>> = {
  findings: Stories,
  states: States,
  timeline: Timeline,
  reliability: Reliability,
  use: Uses,
};

function Progress({ analysis }: { analysis: LogAnalysis }) {
  const isPaused = analysis.isPaused.value;
  if (!analysis.progress.value) return null;
  const { share, secondsLeft } = analysis.progress.value;
  return (
    <>
      <progress aria-label="Progress of the analysis" value={share.value} />
      {!isPaused && secondsLeft.value && <span class="hint">about {formatSeconds(secondsLeft.value)} left</span>}
      <Button
        kind="quiet"
        icon={isPaused ? "play" : "pause"}
        label={isPaused ? "Resume" : "Pause"}
        onClick={() => (analysis.isPaused.value = !isPaused)}
      />
    </>
  );
}

/** One tab of a log's analysis, which fills in as the folds finish. */
export function AnalysisPanel({ analysis, tab }: { analysis: LogAnalysis; tab: string }) {
  const { state, findings, isFinished, problem } = useFindings(analysis, Number(linkValue("states")) || null);
  const [Body, states] = [BODIES[tab] ?? Stories, findings?.states];
  const working = analysis.isPaused.value ? "Paused" : "Analysing…";
  return (
    <section class="card stack analysis" aria-label="The analysis">
      <div class="row analysis-status">
        <p class="hint" role="status">
          {problem ? "Stopped" : isFinished ? "Finished" : working}
        </p>
        {!isFinished && !problem && <Progress analysis={analysis} />}
        <Button
          icon="download"
          title="One HTML file with the figures, the numbers and the methods"
          disabled={!isFinished}
          onClick={() => state && saveFile(analysis.domain, state, "report")}
        >
          Report
        </Button>
      </div>
      {analysis.notice.value && <Notice problem>{analysis.notice.value}</Notice>}
      {problem && <Notice problem>{problem}</Notice>}
      {findings && Body === Stories && <Questions findings={findings} />}
      {state && findings && states && <Body analysis={analysis} state={state} findings={findings} states={states} />}
      {!states && !isFinished && !problem && <p class="muted">The hidden states come when they have been fitted.</p>}
      {!states && isFinished && Body !== Stories && <Notice>{findings?.note}</Notice>}
    </section>
  );
}
