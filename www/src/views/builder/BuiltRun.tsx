// What stands beside the editor: the run on the built world or, before there is one, how to begin.
import type { FunctionComponent } from "preact";
import { PlanPanel } from "../../panels/plan/PlanPanel";
import { Restrictable } from "../../panels/Restrictable";
import { FocusPicker } from "../../panels/run/CoreTests";
import { RunPanel } from "../../panels/run/RunPanel";
import { LearnerPicker } from "../../panels/settings/LearnerPicker";
import { SettingFields } from "../../panels/settings/SettingField";
import { WorldPanel } from "../../panels/world/WorldPanel";
import { runControls } from "../../state/choices";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import type { Run } from "../../state/runs/Run";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import { StartingPoints } from "./StartingPoints";

/** `name` is what a link's `hide` and `lock` call it. */
interface Panel {
  name: string;
  Component: FunctionComponent<{ run: Run; focus: FocusTrial }>;
}

function FocusPanels({ panels, run }: { panels: Panel[]; run?: Run }) {
  const focus = run?.focus.value;
  if (!run || !focus) return null;
  return panels.map(({ name, Component }) => (
    <Restrictable key={name} name={name}>
      <ErrorBoundary>
        <Component run={run} focus={focus} />
      </ErrorBoundary>
    </Restrictable>
  ));
}

export function BuiltRun({ run }: { run?: Run }) {
  const panels = [
    { name: "focus", Component: FocusPicker },
    { name: "plan", Component: PlanPanel },
  ];
  return (
    <>
      <RunPanel run={run} />
      <FocusPanels panels={panels} run={run} />
    </>
  );
}

export const BuiltWalk = ({ run }: { run?: Run }) => (
  <FocusPanels panels={[{ name: "world", Component: WorldPanel }]} run={run} />
);

export function RunSettings() {
  return (
    <Restrictable name="settings">
      <section class="card" aria-label="Settings">
        <details>
          <summary>Learners and experiment</summary>
          <div class="tiles run-settings">
            <LearnerPicker />
            <section>
              <h2 class="eyebrow">Experiment</h2>
              <SettingFields controls={runControls()} />
            </section>
          </div>
        </details>
      </section>
    </Restrictable>
  );
}

export function FirstSteps() {
  return (
    <section class="card stack first-steps" aria-label="How to begin">
      <h2>Paint a world, and watch it being learned</h2>
      <p class="prose muted">Learning starts with the first cell of floor, and starts again after each edit.</p>
      <p class="prose muted">
        For a T-maze, paint a T. Put a cue at its foot, and a goal at the end of each arm. The cue shows which goal
        pays, so the agent has to remember it.
      </p>
      <Restrictable name="domain">
        <h3>Or start from</h3>
        <StartingPoints except="maze" />
      </Restrictable>
    </section>
  );
}
