import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { catalogue } from "../../engine/generated/catalogue";
import { OpenInBuilder } from "../../panels/settings/WorldPicker";
import { editCopy, paste, trySample } from "../../state/files/actions";
import { openFiles, runFileAction } from "../../state/files/runFileAction";
import { Button } from "../../ui/Button";
import { OpenButton } from "../../ui/OpenButton";
import { Dropdown } from "./Dropdown";

const EXAMPLE_LOG = "mouse,session,trial,tone,lick\nm1,1,1,low,left\nm1,1,2,high,left\nm1,1,3,high,right";
const EXAMPLE_WORLD = "states: left right\nT: listen identity\nO: listen 0.85 0.15\n          0.15 0.85";
const EXAMPLE_MODEL = '{ "start": [1, 0.5],\n  "normaliser": [1, 0],\n  "operators": [ … ],\n  "core_tests": [ … ] }';

/** It outlives its box, which goes whenever a file or another view is shown. */
const pasted = signal("");

function Paste() {
  const learn = async () => {
    await paste(pasted.value);
    pasted.value = "";
  };
  return (
    <section class="card stack" aria-label="Paste a table or text">
      <h2>Paste a table or text</h2>
      <textarea
        aria-label="Text to learn from"
        rows={5}
        placeholder="Cells copied from a spreadsheet, a story, a string of DNA, or a run of coin tosses"
        value={pasted.value}
        onInput={(event) => (pasted.value = event.currentTarget.value)}
      />
      <div class="row">
        <Button disabled={pasted.value.trim() === ""} onClick={() => runFileAction(learn)}>
          Learn from it
        </Button>
      </div>
    </section>
  );
}

/** The ways in, for a user who has no file in view. */
export function AddFile() {
  const [world, setWorld] = useState("tiger");
  // The others have no tables to write out.
  const worlds = catalogue.domains.filter(({ exact }) => exact);
  return (
    <div class="welcome">
      <section class="drop-zone stack">
        <h2>Drop a file anywhere on the page</h2>
        <p class="muted">
          A log (CSV, a workbook, JSON, FASTA or text), a .POMDP file, a model, an experiment or a table of results,
          zipped or not. Nothing is uploaded.
        </p>
        <OpenButton kind="primary" onFiles={openFiles}>
          Open a file
        </OpenButton>
      </section>
      <div class="ways">
        <section class="card stack">
          <h2>A log of your own</h2>
          <p class="hint">
            A table like this one, or in a layout of your own. Only the observation is needed. You learn whether it has
            memory, and what its states are. In the sample, six mice learn a task. Or do they all?
          </p>
          <pre class="opening">{EXAMPLE_LOG}</pre>
          <Button onClick={() => runFileAction(() => trySample(catalogue.sampleLogs[0].name))}>
            Try the sample log
          </Button>
        </section>
        <section class="card stack">
          <h2>A world of your own</h2>
          <p class="hint">
            Start from a built-in world, change its numbers, and watch the learners try again. A small world travels
            inside the link.
          </p>
          <pre class="opening">{EXAMPLE_WORLD}</pre>
          <div class="row picker">
            <Dropdown
              label="Start from"
              value={world}
              options={worlds.map(({ name, title }) => [name, title])}
              onChange={setWorld}
            />
            <Button onClick={() => runFileAction(() => editCopy(world))}>Edit a copy</Button>
          </div>
          <OpenInBuilder domain={world} />
        </section>
        <section class="card stack">
          <h2>A model to take away</h2>
          <p class="hint">
            Any learned model can be saved as JSON, under Export. Open it here to question it or to score a log, or use
            it from NumPy.
          </p>
          <pre class="opening">{EXAMPLE_MODEL}</pre>
        </section>
      </div>
      <Paste />
    </div>
  );
}
