import { CodeBox, showsCode } from "../../panels/code/lazyParts";
import { type NamedPanel, sidePanels, widePanels } from "../../panels/list";
import { Restrictable } from "../../panels/Restrictable";
import { CoreTests, FocusPicker } from "../../panels/run/CoreTests";
import { RunPanel } from "../../panels/run/RunPanel";
import { LearnerPicker } from "../../panels/settings/LearnerPicker";
import { SettingFields } from "../../panels/settings/SettingField";
import { SweepPicker } from "../../panels/settings/SweepPicker";
import { WorldPicker } from "../../panels/settings/WorldPicker";
import { isHidden } from "../../state/address";
import { runControls } from "../../state/choices";
import { currentRun } from "../../state/runs/current";
import type { Run } from "../../state/runs/Run";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import "./playground.css";

function Settings() {
  return (
    <section class="card settings" aria-label="Settings">
      <WorldPicker />
      <LearnerPicker />
      <section>
        <h2 class="eyebrow">Experiment</h2>
        <SettingFields controls={runControls()} />
      </section>
      <Restrictable name="sweep">
        <SweepPicker />
      </Restrictable>
    </section>
  );
}

function Panels({ panels, run }: { panels: NamedPanel[]; run?: Run }) {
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

export function Playground() {
  const run = currentRun.value;
  const side = [{ name: "focus", Component: FocusPicker }, ...sidePanels, { name: "tests", Component: CoreTests }];
  return (
    <div class={showsCode() ? "playground with-code" : "playground"} data-cores-busy={run?.takesEveryCore || undefined}>
      <h1 class="visually-hidden">Playground</h1>
      <Restrictable name="settings">
        <Settings />
      </Restrictable>
      <RunPanel run={run} />
      <CodeBox run={run} />
      {!isHidden("side") && (
        <div class="side">
          <Panels panels={side} run={run} />
        </div>
      )}
      <div class="wide">
        <Panels panels={widePanels} run={run} />
      </div>
    </div>
  );
}
