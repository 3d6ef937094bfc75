import type { ComponentChildren } from "preact";
import { domainFacts, domainTitle } from "../../engine/facts";
import type { Labels, MatrixColumn, Pair, SmallMatrix } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { Button } from "../../ui/Button";
import { counted } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { Segmented } from "../../ui/Segmented";
import { Table } from "../../ui/Table";
import { useAnswer } from "../../ui/useAnswer";
import { useSessionState } from "../../ui/useSessionState";
import { exact, letterOf, stepsWords, stepWords, sumText } from "./words";
import "./worked.css";

interface Shown {
  matrix: SmallMatrix;
  /** The columns that `matrix` was worked out for. */
  picked: number[];
  labels: Labels;
}

/** A step on each line. A step that repeats is written once, with its count. */
function Steps({ steps, labels, blind, none }: { steps: Pair[]; labels: Labels; blind: number[]; none: string }) {
  const wordsOf = (step: Pair) =>
    (blind.includes(step.action) && labels.actions[step.action]?.phrase) || stepWords(labels, step);
  const runs: { words: string; count: number }[] = [];
  for (const words of steps.map(wordsOf)) {
    const last = runs.at(-1);
    if (last?.words === words) last.count++;
    else runs.push({ words, count: 1 });
  }
  if (runs.length === 0) return <span class="step">{none}</span>;
  return runs.map(({ words, count }, index) => (
    <span key={index} class="step">
      {words}
      {count > 1 && (
        <>
          {" "}
          <strong>{count} times</strong>
        </>
      )}
    </span>
  ));
}

function Matrix({
  matrix,
  picked,
  labels,
  ticked,
  onToggle,
}: Shown & { ticked: number[]; onToggle: (column: number) => void }) {
  const { histories, columns } = matrix;
  const cells = (content: (column: MatrixColumn) => ComponentChildren) =>
    columns.map((column, place) => (
      <td key={place} data-picked={picked.includes(place)}>
        {content(column)}
      </td>
    ));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <section class="table-scroll" aria-label="The exact prediction matrix" tabIndex={0}>
      <table class="small-matrix">
        <thead>
          <tr>
            <td />
            <th scope="colgroup" colSpan={columns.length}>
              Test
            </th>
          </tr>
          <tr>
            <th scope="col">History</th>
            {columns.map(({ test }, place) => (
              <th key={place} scope="col" data-picked={picked.includes(place)}>
                <label>
                  <span class="letter">
                    <input
                      type="checkbox"
                      aria-label={`${letterOf(place)}: ${stepsWords(labels, test) || "the empty test"}`}
                      checked={ticked.includes(place)}
                      onChange={() => onToggle(place)}
                    />
                    {letterOf(place)}
                  </span>
                  <Steps steps={test} labels={labels} blind={matrix.blind} none="the empty test" />
                </label>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {histories.map((history, row) => (
            <tr key={row}>
              <th scope="row">
                <Steps steps={history} labels={labels} blind={matrix.blind} none="nothing yet" />
              </th>
              {cells(({ predictions }) => exact(predictions[row]))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Explained?</th>
            {cells(({ explained }) => (
              <span class="verdict" data-explained={explained}>
                <Icon name={explained ? "check" : "close"} />
                {explained ? "yes" : "no"}
              </span>
            ))}
          </tr>
          {picked.map((column, place) => (
            <tr key={column}>
              <th scope="row">Weight of {letterOf(column)}</th>
              {cells(({ weights, explained }) => (explained ? exact(weights[place]) : <span class="muted">–</span>))}
            </tr>
          ))}
        </tfoot>
      </table>
    </section>
  );
}

function verdictOf({ matrix: { columns, needless }, picked }: Shown): string {
  if (picked.length === 0) return "Tick a column to pick its test.";
  const explained = columns.filter((column) => column.explained).length;
  const count = `${counted(picked.length, "test")} ${picked.length === 1 ? "explains" : "explain"}`;
  const spare = `You do not need ${needless.map(letterOf).join(" or ")}: the other picked columns explain ${needless.length === 1 ? "it" : "them"}.`;
  if (explained < columns.length)
    return `${count} ${explained} of the ${columns.length} columns. ${needless.length > 0 ? spare : "Pick one that is not explained."}`;
  const found = `None can be left out, so they are core tests, and the dimension is ${picked.length}.`;
  return `${count} all ${columns.length} columns. ${needless.length > 0 ? spare : found}`;
}

/** One column's weighted sum, row by row. */
function Check({ matrix, picked, labels, place }: Shown & { place: number }) {
  const column = matrix.columns[place];
  if (!column) return null;
  const [letter, formula] = [letterOf(place), sumText(column.weights, picked.map(letterOf))];
  const row = (history: Pair[], index: number) => {
    const factors = picked.map((other) => exact(matrix.columns[other]?.predictions[index]));
    return [
      <Steps key="history" steps={history} labels={labels} blind={matrix.blind} none="nothing yet" />,
      `${sumText(column.weights, factors)} = ${exact(column.sums[index])}`,
      exact(column.predictions[index]),
    ];
  };
  return (
    <>
      <p>
        {column.explained
          ? `${letter} = ${formula} in every row.`
          : `No weights give ${letter}. The closest sum is ${formula}, which misses by up to ${exact(column.gap)}.`}
      </p>
      <Table
        label={`The weighted sum for column ${letter}`}
        columns={["History", "Weighted sum", `Column ${letter}`]}
        rows={matrix.histories.map(row)}
      />
    </>
  );
}

/** A corner of a world's exact prediction matrix. The reader picks columns, and sees which others they explain. */
export function CoreTestPicker({ domain }: { domain: string }) {
  const [ticked, setTicked] = useSessionState<number[]>(`worked picks ${domain}`, []);
  const [checked, setChecked] = useSessionState<number | undefined>(`worked check ${domain}`, undefined);
  const { value, error } = useAnswer(
    async () => ({ picked: ticked, matrix: await ask("smallMatrix", domain, ticked) }),
    [domain, ticked],
  );
  const labels = domainFacts(domain)?.labels;
  const startAgain = (
    <Button kind="quiet" icon="reset" onClick={() => setTicked([])}>
      Start again
    </Button>
  );
  if (error)
    return (
      <Notice problem>
        {error} {ticked.length > 0 && startAgain}
      </Notice>
    );
  if (!value || !labels) return null;
  const shown = { ...value, labels };
  const places = value.matrix.columns.map((_, place) => place);
  const toggle = (column: number) => setTicked(places.filter((place) => ticked.includes(place) !== (place === column)));
  const place = Math.min(checked ?? places.length, places.length - 1);
  return (
    <section class="card stack worked" aria-label="Pick the core tests">
      <div class="row apart">
        <h2>{domainTitle(domain)}: pick the core tests</h2>
        {startAgain}
      </div>
      <p class="hint">Each cell is the true chance that the test succeeds, just after the history.</p>
      <Matrix {...shown} ticked={ticked} onToggle={toggle} />
      <p class="notice" aria-live="polite">
        {verdictOf(shown)}
      </p>
      {value.picked.length > 0 && (
        <section class="stack column-check" aria-label="Check a column">
          <div class="row">
            <h3>Check a column</h3>
            <Segmented
              label="The column to check"
              options={places.map((value) => ({ value, label: letterOf(value) }))}
              value={place}
              onChange={setChecked}
            />
          </div>
          <Check {...shown} place={place} />
        </section>
      )}
    </section>
  );
}
