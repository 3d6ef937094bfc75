// What stands beside the editor: the run on the built world or, before there is one, how to begin.
import { Restrictable } from "../../panels/Restrictable";
import { RunPanel } from "../../panels/run/RunPanel";
import { LearnerPicker } from "../../panels/settings/LearnerPicker";
import { SettingFields } from "../../panels/settings/SettingField";
import { runControls } from "../../state/choices";
import type { Run } from "../../state/runs/Run";
import { openTab, PanelTabs } from "../playground/PanelTabs";
import { StartingPoints } from "./StartingPoints";

export function BuiltRun({ run }: { run?: Run }) {
  return (
    <RunPanel
      run={run}
      codeInView={openTab(true) === "code"}
      inTab={(errors) => <PanelTabs run={run} errors={errors} />}
    />
  );
}

export function RunSettings() {
  return (
    <Restrictable name="settings">
      <section class="card below" aria-label="Settings">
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
