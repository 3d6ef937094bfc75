import { useState } from "preact/hooks";
import { domainTitle } from "../../engine/facts";
import type { Outline } from "../../engine/generated/types";
import { withWorker } from "../../engine/pool";
import { chosenTrial, forget, grade, gradedFor, trialOf, worldsOf } from "../../state/code/graded";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { formatNumber, messageOf, stemOf } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { OpenButton } from "../../ui/OpenButton";
import { Table } from "../../ui/Table";
import { formatOf, measureText } from "../results/measures";

const MEASURES = ["offline_mse", "bits"] as const;
const MOST_TRIALS_OFFERED = 100;

function Scores({ outline }: { outline: Outline }) {
  const graded = gradedFor(outline);
  if (graded.length === 0) return null;
  const rows = graded.map((entry) => {
    const { row } = entry;
    return [
      outline.domains.length > 1 ? `${domainTitle(row.domain)}: ${row.learner}` : row.learner,
      formatNumber(row.trial),
      formatNumber(row.steps),
      ...MEASURES.map((measure) => formatOf(measure)(row[measure])),
      <Button key="remove" kind="quiet" icon="close" label={`Remove ${row.learner}`} onClick={() => forget(entry)} />,
    ];
  });
  const remove = { name: <span class="visually-hidden">Remove</span> };
  return (
    <>
      <Table
        label="Your predictions"
        columns={["File", "Trial", "Steps", ...MEASURES.map(measureText), remove]}
        rows={rows}
      />
      {graded.flatMap(({ row, notes }) =>
        notes.map((note) => (
          <Notice key={row.learner + row.trial + note}>
            <strong>{row.learner}.</strong> {note}
          </Notice>
        )),
      )}
    </>
  );
}

/** Hands a trial's steps to a program outside the page, and scores its predictions. */
export function Grading({ outline }: { outline: Outline }) {
  const [problem, setProblem] = useState<string>();
  const [{ world = "", trial }, worlds] = [trialOf(outline), worldsOf(outline)];
  const attempt = (work: Promise<unknown>) =>
    work.then(
      () => setProblem(undefined),
      (error) => setProblem(messageOf(error)),
    );
  const save = async (part: "training" | "test") => {
    const steps = await withWorker((worker) =>
      worker.call("trialSteps", outline.experimentLink, world, trial, part === "test"),
    );
    download(`${stemOf(world)}-trial-${trial}-${part}.csv`, steps, "text/csv");
  };
  const trials = Array.from({ length: Math.min(outline.trials, MOST_TRIALS_OFFERED) }, (_, index) => index + 1);
  return (
    <div class="stack">
      <p class="hint">
        Learn from the training steps, in any language. Then predict each test step before you look at its observation.
        Save a CSV file with a row for each test step, and a column for each observation, headed by its label.
      </p>
      <div class="row">
        {worlds.length > 1 && (
          <select
            aria-label="World of the predictions"
            value={world}
            onChange={(event) => (chosenTrial.value = { world: event.currentTarget.value, trial })}
          >
            {worlds.map((name) => (
              <option key={name} value={name}>
                {domainTitle(name)}
              </option>
            ))}
          </select>
        )}
        <select
          aria-label="Trial of the predictions"
          value={trial}
          onChange={(event) => (chosenTrial.value = { world, trial: Number(event.currentTarget.value) })}
        >
          {trials.map((number) => (
            <option key={number} value={number}>
              Trial {number}
            </option>
          ))}
        </select>
        <Button icon="download" onClick={() => attempt(save("training"))}>
          Training steps
        </Button>
        <Button icon="download" onClick={() => attempt(save("test"))}>
          Test steps
        </Button>
        <OpenButton onFiles={(files) => attempt(Promise.all(files.map((file) => grade(outline, file))))}>
          Score predictions
        </OpenButton>
      </div>
      {problem && <Notice problem>{problem}</Notice>}
      <Scores outline={outline} />
    </div>
  );
}
