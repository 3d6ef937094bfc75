import { useEffect, useState } from "preact/hooks";
import { edit, isFixed, linkValue } from "../app/address";
import { catalogue, domainFacts } from "../engine/facts";
import { listOf, settingOf } from "../engine/links";
import { Fold } from "../inside/Fold";
import { SettingFields } from "../playground/SettingField";
import { combinationTitle } from "../results/curves";
import type { FocusTrial } from "../run/FocusTrial";
import type { Run } from "../run/Run";
import { Button } from "../ui/Button";
import { counted } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Performer } from "./Performer";
import { Plans } from "./Plans";
import { Returns } from "./Returns";
import "./plan.css";

/** Enough to tell plans apart, and few enough for the chart to fill in while one watches. */
const EPISODES_AT_FIRST = 300;
const BEST_FOR_PLANNING = "auto";

interface Props {
  run: Run;
  focus: FocusTrial;
}

function usePlans({ run, focus }: Props, wanted: boolean): Plans | undefined {
  const [held, setHeld] = useState<{ focus: FocusTrial; plans: Plans }>();
  useEffect(() => {
    const controller = new AbortController();
    setHeld(wanted ? { focus, plans: new Plans(run, focus.jobIndex, controller.signal) } : undefined);
    return () => controller.abort();
  }, [run, focus, wanted]);
  return held?.focus === focus ? held.plans : undefined;
}

function Offer({ run }: { run: Run }) {
  const learners = listOf(settingOf(run.outline, "learner"));
  const start = (changes = {}) => edit({ "plan.episodes": EPISODES_AT_FIRST, ...changes });
  const withBest = { learner: [...learners, BEST_FOR_PLANNING].join(), focus: BEST_FOR_PLANNING };
  return (
    <div class="stack">
      <p class="prose">
        So far the agent has only wandered. Let each learner see the rewards too, plan in the model that it learns, and
        then try the plan in the real world.
      </p>
      <div class="row">
        <Button kind="primary" icon="play" onClick={start}>
          Learn and plan
        </Button>
        {!learners.includes(BEST_FOR_PLANNING) && !isFixed("learner") && !isFixed("settings") && (
          <Button icon="plus" onClick={() => start(withBest)}>
            Plan with the most accurate learner too
          </Button>
        )}
      </div>
    </div>
  );
}

function Controls({ run, plans }: { run: Run; plans: Plans }) {
  const { planSettings } = catalogue.value;
  const stop = () => edit(Object.fromEntries(planSettings.map(({ key }) => [`plan.${key}`, undefined])));
  const progress = plans.jobsLeft.value > 0 ? `${counted(plans.jobsLeft.value, "run")} to go.` : "All plans are made.";
  return (
    <div class="row apart plan-controls">
      <p class="hint" aria-live="polite">
        {run.state.value === "finished" ? progress : "Planning starts when the experiment has finished."}
      </p>
      {/* A lesson's experiment is not the one in the address, so these would change the wrong one. */}
      {linkValue("view") !== "lessons" && (
        <>
          <SettingFields controls={planSettings} owner="plan" />
          <Button icon="stop" onClick={stop}>
            Stop planning
          </Button>
        </>
      )}
    </div>
  );
}

/** Planning runs whenever the link has a `plan.` setting. */
export function PlanPanel({ run, focus }: Props) {
  const { domain } = focus.combination;
  const plans = usePlans({ run, focus }, settingOf(run.outline, "plan.episodes") !== undefined);
  if (!domainFacts(domain)?.simulated) return null;
  const performer = plans?.performer.value;
  return (
    <Fold title="Act on what was learned">
      {(onScreen) =>
        plans ? (
          <div class="stack">
            <Controls run={run} plans={plans} />
            {plans.problems.value.map((problem) => (
              <Notice key={problem} problem>
                {problem}
              </Notice>
            ))}
            <div class="plan">
              <Returns plans={plans} combinations={run.outline.combinations} />
              {performer && (
                <div class="stack">
                  <h3>The plan of {combinationTitle(focus.combination)}, trial 1</h3>
                  <Performer worker={performer} domain={domain} onScreen={onScreen} />
                </div>
              )}
            </div>
          </div>
        ) : (
          <Offer run={run} />
        )
      }
    </Fold>
  );
}
