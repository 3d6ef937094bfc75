// The last step's two updates, written out so that a reader can check them.
import type { WorkedStates, WorkedUpdate } from "../../engine/generated/types";
import { Table } from "../../ui/Table";
import { exact, sumText } from "./words";

interface Props {
  states: WorkedStates;
  update: WorkedUpdate;
}

export function BayesWorking({ states, update: { bayes, total }, names }: Props & { names: string[] }) {
  const rows = bayes.flatMap((row, state) => (row.before > 0 || row.moved > 0 ? { ...row, state } : []));
  const list = (line: (row: (typeof rows)[number]) => string, shown = rows) => (
    <Lines lines={shown.map((row) => [names[row.state] ?? "", line(row)])} />
  );
  const reached = rows.filter(({ moved }) => moved > 0);
  const kept = rows.filter(({ product }) => product > 0);
  return (
    <ol class="working" aria-label="The update of the belief">
      <li>
        Let the action move the hidden state.
        {list(({ before, moved }) => `${exact(before)} → ${exact(moved)}`)}
      </li>
      <li>
        Multiply by the chance of the observation.
        {list(
          ({ moved, likelihood, product }) => `${exact(moved)} × ${exact(likelihood)} = ${exact(product)}`,
          reached,
        )}
      </li>
      <li>
        Divide by the total, {exact(total)}.
        {list(({ product, state }) => `${exact(product)} / ${exact(total)} = ${exact(states.belief[state])}`, kept)}
      </li>
    </ol>
  );
}

export function PredictionWorking({ states, update: { before, sums } }: Props) {
  const factors = before.map(exact);
  const [step] = sums;
  // The empty test stays at 1, and a test that cannot follow the step goes to 0.
  const tests = sums.flatMap((sum, test) =>
    test > 0 && exact(states.predictions[test]) !== "0" ? { ...sum, test } : [],
  );
  const worked = ({ weights, value }: (typeof sums)[number]) => `${sumText(weights, factors)} = ${exact(value)}`;
  const list = (line: (row: (typeof tests)[number]) => string) =>
    tests.length === 0 ? (
      <p class="hint">No core test but the empty one can succeed after this step.</p>
    ) : (
      <Lines lines={tests.map((row) => [states.tests[row.test] ?? "", line(row)])} />
    );
  return (
    <ol class="working" aria-label="The update of the predictions">
      <li>
        Predict this step from the old state.
        <Lines lines={[["the step", step ? worked(step) : ""]]} />
      </li>
      <li>
        Predict this step followed by each core test.
        {list(worked)}
      </li>
      <li>
        Divide the second by the first.
        {list(({ value, test }) => `${exact(value)} / ${exact(step?.value)} = ${exact(states.predictions[test])}`)}
      </li>
    </ol>
  );
}

function Lines({ lines }: { lines: [string, string][] }) {
  return (
    <dl>
      {lines.map(([name, working]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{working}</dd>
        </div>
      ))}
    </dl>
  );
}

export function CorePredictions({ states: { tests, predictions } }: { states: WorkedStates }) {
  return (
    <Table
      label="The predictive state"
      columns={["Core test", "Prediction"]}
      rows={tests.map((test, index) => [test, exact(predictions[index])])}
    />
  );
}

export function BeliefTable({ belief, names }: { belief: number[]; names: string[] }) {
  return (
    <Table
      label="The belief"
      columns={["Hidden state", "Probability"]}
      rows={names.map((name, state) => [name, exact(belief[state])])}
    />
  );
}
