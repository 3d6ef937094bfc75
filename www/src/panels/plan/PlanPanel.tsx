import { useEffect, useRef } from "preact/hooks";
import { domainFacts, learnerTitle } from "../../engine/facts";
import { catalogue } from "../../engine/generated/catalogue";
import { isCode, settingKey, settingOf } from "../../engine/links";
import { edit, isFixed, linkValue } from "../../state/address";
import { addLearner, chosenLearners } from "../../state/choices";
import { combinationTitle } from "../../state/results";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { EPISODES_AT_FIRST, type Plans, plansOf } from "../../state/runs/Plans";
import type { Run } from "../../state/runs/Run";
import { Button } from "../../ui/Button";
import { CollapsibleCard } from "../../ui/CollapsibleCard";
import { counted } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { SettingFields } from "../settings/SettingField";
import { PlannedAgent } from "./PlannedAgent";
import { Returns } from "./Returns";
import "./plan.css";

function PlanningOffer({ onStart }: { onStart: () => void }) {
  const { defaultLearner } = catalogue;
  const addsBest = !isFixed("learner") && !isFixed("settings");
  const isNew = addsBest && !chosenLearners().includes(defaultLearner);
  const best = () => ({ ...addLearner(defaultLearner), focus: defaultLearner });
  const start = () => {
    onStart();
    edit(() => ({ "plan.episodes": EPISODES_AT_FIRST, ...(addsBest && best()) }));
  };
  return (
    <div class="stack">
      <p class="prose">
        So far the agent has acted at random. Let each learner see the rewards too, plan in the model that it learns,
        and then try the plan in the real world.
        {isNew &&
          ` This adds the learner “${learnerTitle(defaultLearner)}”, since a good plan needs an accurate model.`}
      </p>
      <div class="row">
        <Button kind="primary" icon="play" onClick={start}>
          Learn and plan
        </Button>
      </div>
    </div>
  );
}

function progressWords({ run, jobsLeft }: Plans): string {
  if (jobsLeft.value === 0) return "All plans are made.";
  if (run.state.value === "cancelled") return "Planning was cancelled with the experiment. Run starts both again.";
  return `${counted(jobsLeft.value, "run")} to go.`;
}

function Controls({ plans }: { plans: Plans }) {
  const { planSettings } = catalogue;
  const removed = Object.fromEntries(planSettings.map(({ key }) => [settingKey("plan", key), undefined]));
  // Without its settings, a link would no longer open on this tab.
  const stop = () => edit({ ...removed, panel: "act" });
  return (
    <div class="row apart plan-controls">
      <p class="hint" aria-live="polite">
        {progressWords(plans)}
      </p>
      {/* A lesson's experiment is not the one in the address, so these would change the wrong one. */}
      {linkValue("view") !== "lessons" && (
        <>
          <Button icon="stop" onClick={stop}>
            Stop planning
          </Button>
          <details>
            <summary>Settings of the plan</summary>
            <SettingFields controls={planSettings} owner="plan" />
          </details>
        </>
      )}
    </div>
  );
}

/** Planning runs whenever the link has a `plan.` setting. */
export function PlanPanel({ run, focus }: { run: Run; focus: FocusTrial }) {
  const { domain } = focus.combination;
  const simulated = domainFacts(domain)?.simulated;
  const plans = simulated && settingOf(run.outline, "plan.episodes") ? plansOf(run, domain) : undefined;
  useEffect(() => plans?.prioritise(focus.jobIndex), [plans, focus]);
  const [panel, justStarted] = [useRef<HTMLDivElement>(null), useRef(false)];
  useEffect(() => {
    if (plans && justStarted.current) panel.current?.scrollIntoView();
    justStarted.current = false;
  }, [plans]);
  if (!simulated) return null;
  const agent = plans?.agent.value;
  return (
    <div ref={panel} class="plan-panel">
      <CollapsibleCard title="Act on what was learned">
        {(onScreen) =>
          plans ? (
            <div class="stack">
              <Controls plans={plans} />
              {run.outline.learners.some(isCode) && (
                <p class="hint">
                  Your code is left out: a plan needs a model’s matrices, and not only its predictions.
                </p>
              )}
              {plans.problems.value.map((problem) => (
                <Notice key={problem} problem>
                  {problem}
                </Notice>
              ))}
              <div class="plan">
                <Returns plans={plans} />
                {agent?.job === focus.jobIndex && (
                  <div class="stack">
                    <h3>The plan of {combinationTitle(focus.combination)}, trial 1</h3>
                    <PlannedAgent worker={agent.worker} domain={domain} onScreen={onScreen} />
                  </div>
                )}
              </div>
            </div>
          ) : (
            <PlanningOffer onStart={() => (justStarted.current = true)} />
          )
        }
      </CollapsibleCard>
    </div>
  );
}
