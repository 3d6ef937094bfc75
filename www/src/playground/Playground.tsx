import { isHidden } from "../app/address";
import { Contained } from "../app/Contained";
import { Guarded } from "../app/Guarded";
import { type Panel, sidePanels, widePanels } from "../app/parts";
import { catalogue } from "../engine/facts";
import type { Run } from "../run/Run";
import { CoreTests, FocusPicker } from "./CoreTests";
import { currentRun } from "./current";
import { LearnerPicker } from "./LearnerPicker";
import { SettingFields } from "./SettingField";
import { Stage } from "./Stage";
import { SweepPicker } from "./SweepPicker";
import { WorldPicker } from "./WorldPicker";
import "./playground.css";

function Settings() {
  return (
    <section class="card settings" aria-label="Settings">
      <WorldPicker />
      <LearnerPicker />
      <section>
        <h2 class="eyebrow">Experiment</h2>
        <SettingFields controls={catalogue.value.runSettings} />
      </section>
      <Guarded name="sweep">
        <SweepPicker />
      </Guarded>
    </section>
  );
}

function Panels({ panels, run }: { panels: Panel[]; run?: Run }) {
  const focus = run?.focus.value;
  if (!run || !focus) return null;
  return panels.map(({ name, Component }) => (
    <Guarded key={name} name={name}>
      <Contained>
        <Component run={run} focus={focus} />
      </Contained>
    </Guarded>
  ));
}

export function Playground() {
  const run = currentRun.value;
  const side = [{ name: "focus", Component: FocusPicker }, ...sidePanels, { name: "tests", Component: CoreTests }];
  return (
    <div class="playground" data-frugal={run?.takesEveryCore || undefined}>
      <h1 class="visually-hidden">Playground</h1>
      <Guarded name="settings">
        <Settings />
      </Guarded>
      <Stage run={run} />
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
