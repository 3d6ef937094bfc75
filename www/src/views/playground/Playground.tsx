import { showsCode } from "../../panels/code/lazyParts";
import { Restrictable } from "../../panels/Restrictable";
import { RunPanel } from "../../panels/run/RunPanel";
import { LearnerPicker } from "../../panels/settings/LearnerPicker";
import { SettingFields } from "../../panels/settings/SettingField";
import { SweepPicker } from "../../panels/settings/SweepPicker";
import { WorldPicker } from "../../panels/settings/WorldPicker";
import { runControls } from "../../state/choices";
import { currentRun } from "../../state/runs/current";
import { openTab, PanelTabs } from "./PanelTabs";
import "./playground.css";

function Settings() {
  return (
    <section class="card settings" aria-label="Settings">
      <WorldPicker />
      <LearnerPicker />
      <section>
        <h2 class="eyebrow">Experiment</h2>
        <SettingFields controls={runControls()} />
        <Restrictable name="sweep">
          <SweepPicker />
        </Restrictable>
      </section>
    </section>
  );
}

export function Playground() {
  const run = currentRun.value;
  return (
    <div class={showsCode() ? "playground with-code" : "playground"} data-cores-busy={run?.takesEveryCore || undefined}>
      <h1 class="visually-hidden">Playground</h1>
      <Restrictable name="settings">
        <Settings />
      </Restrictable>
      <RunPanel run={run} codeInView={openTab() === "code"} />
      <PanelTabs run={run} />
    </div>
  );
}
