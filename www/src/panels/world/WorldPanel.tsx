import { useContext, useState } from "preact/hooks";
import { domainTitle, factsAsSeen } from "../../engine/facts";
import type { DomainFacts, WalkState } from "../../engine/generated/types";
import { paced } from "../../state/runs/current";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { useFocusAnswer } from "../../state/runs/useFocusAnswer";
import { Button } from "../../ui/Button";
import { Checkbox } from "../../ui/Checkbox";
import { InTab } from "../../ui/Tabs";
import { useOnScreen } from "../../ui/useOnScreen";
import { SymbolMenu } from "../inside/TestBuilder";
import { ActionButtons } from "./ActionButtons";
import { LatestStep } from "./LatestStep";
import { PredictionTable } from "./PredictionTable";
import { IconKey } from "./TestChips";
import { allowsMotion, useWalk } from "./useWalk";
import { WorldPicture } from "./WorldPicture";
import "./panel.css";

const STEP_MS = 900;
type Mode = "still" | "walking" | "agent";

/** The action whose outcome says most about each world, where that is not the first. */
const TELLING_ACTIONS = new Map([
  ["float-reset", 1],
  ["paint", 1],
  ["shuttle", 1],
  ["cheese", 1],
  ["bridge", 2],
  ["hallway2", 1],
]);

interface Props {
  focus: FocusTrial;
  /** Opens with the user as the agent. */
  asAgent?: boolean;
}

/** Keeps the explorer on the learner's latest model, for as long as it is mounted. */
function ModelUpdates({
  focus,
  about,
  onWalkState,
}: {
  focus: FocusTrial;
  about: number;
  onWalkState: (walkState: WalkState) => void;
}) {
  useFocusAnswer(focus, () => focus.call("followModel", about).then(onWalkState), [about]);
  return null;
}

function State({ domain, walkState: { tests, ownTests, observations } }: { domain: string; walkState: WalkState }) {
  if (tests.length === 0) return null;
  const hasModel = observations[0]?.learned !== null;
  return (
    <section class="stack" aria-label="The state">
      <h3>The state: a prediction for each core test</h3>
      <PredictionTable
        heading="Test"
        explanation="if I do this, will I see that?"
        predictions={tests}
        domain={domain}
      />
      {ownTests > 0 && (
        <p class="hint">
          {ownTests > tests.length && `These are the first ${tests.length}. `}With the empty test, which is always 1,
          there are {ownTests + 1}
          {ownTests > tests.length && " in all"}.
        </p>
      )}
      {ownTests === 0 && hasModel && (
        <p class="hint">This model keeps no core tests, so here it answers those of the true model.</p>
      )}
    </section>
  );
}

function Predictions({
  domain,
  walkState,
  facts,
  about,
  onAbout,
}: {
  domain: string;
  walkState: WalkState;
  facts: DomainFacts;
  about: number;
  onAbout: (action: number) => void;
}) {
  const { actions } = facts.labels;
  return (
    <div class="stack predictions">
      <section class="stack" aria-label="What comes next">
        <div class="row apart">
          <h3>What comes next?</h3>
          {actions.length > 1 && (
            <SymbolMenu label="Action to predict for" symbols={actions} value={about} onChange={onAbout} />
          )}
        </div>
        <PredictionTable heading="Observation" predictions={walkState.observations} domain={domain} withWords />
        {walkState.scene.game && <p class="hint">The true column knows where the ghosts are, as no learner can.</p>}
      </section>
      <State domain={domain} walkState={walkState} />
      <IconKey domain={domain} labels={facts.labels} />
    </div>
  );
}

function Explorer({ focus, facts, asAgent }: Props & { facts: DomainFacts }) {
  const { domain } = focus.combination;
  const { ref, onScreen } = useOnScreen<HTMLDivElement>();
  const [mode, setMode] = useState<Mode>(asAgent && facts.simulated ? "agent" : allowsMotion() ? "walking" : "still");
  const [blind, setBlind] = useState(false);
  const [about, setAbout] = useState(TELLING_ACTIONS.get(domain) ?? 0);
  const [walkState, setWalkState] = useState<WalkState>();
  const pace = mode === "walking" ? paced(STEP_MS) : 0;
  // A call fails only when its trial has ended, and then another takes its place or the run says why.
  const walk = (action: number | null = null) => focus.call("walk", action, about).then(setWalkState, () => {});
  useWalk(walk, onScreen ? pace : 0, [focus, about]);

  const state = blind ? undefined : facts.states?.[walkState?.scene.state ?? -1];
  return (
    <div ref={ref} class="explorer" style={{ "--glide": "0.35s" }}>
      {(onScreen || !walkState) && <ModelUpdates focus={focus} about={about} onWalkState={setWalkState} />}
      <div class="stack">
        {facts.simulated && (
          <WorldPicture
            domain={domain}
            scene={walkState?.scene ?? { state: 0, game: null, last: null, steps: 0 }}
            blind={blind}
            label={`${domainTitle(domain)}${state ? `, in the state ${state}` : ""}`}
          />
        )}
        <LatestStep domain={domain} walkState={walkState} labels={facts.labels} spoken={pace === 0} />
        <div class="row walk-controls">
          <Button
            icon={mode === "walking" ? "pause" : "play"}
            label={mode === "walking" ? "Hold the walk" : "Go on with the walk"}
            onClick={() => setMode(mode === "walking" ? "still" : "walking")}
          />
          <Button
            icon="step"
            label="One step of the walk"
            onClick={() => {
              if (mode === "walking") setMode("still");
              walk();
            }}
          />
          {facts.simulated && (
            <>
              <Button pressed={mode === "agent"} onClick={() => setMode(mode === "agent" ? "still" : "agent")}>
                Be the agent
              </Button>
              <Checkbox checked={blind} onChange={setBlind}>
                Show only what the agent sees
              </Checkbox>
            </>
          )}
        </div>
        {mode === "agent" && <ActionButtons actions={facts.labels.actions} onScreen={onScreen} onAct={walk} />}
      </div>
      {walkState && (
        <Predictions domain={domain} walkState={walkState} facts={facts} about={about} onAbout={setAbout} />
      )}
    </div>
  );
}

/** The focus trial's world with an agent in it, and what its model and the truth predict at each step. */
export function WorldPanel({ focus, asAgent }: Props) {
  const { domain } = focus.combination;
  const facts = factsAsSeen(focus.combination);
  const isTitled = useContext(InTab) && facts?.simulated !== false;
  return (
    <section class="card stack world-panel" aria-label="The world">
      <h2
        class={isTitled ? "visually-hidden" : undefined}
        title="The model follows these steps, and does not learn from them."
      >
        {facts?.simulated === false ? "The held-out steps, replayed" : "The model on a walk"}
      </h2>
      {facts && <Explorer key={domain} focus={focus} facts={facts} asAgent={asAgent} />}
    </section>
  );
}
