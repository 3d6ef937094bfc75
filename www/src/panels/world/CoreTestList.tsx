import { trueDimension } from "../../engine/facts";
import { isCode } from "../../engine/links";
import { keyOf } from "../../state/results";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import type { Run } from "../../state/runs/Run";
import { counted, formatNumber, isNumber } from "../../ui/format";
import { TestChips } from "./TestChips";
import "./panel.css";

/** How the count of tests stands to the results table's Dimension and Correct tests, once the trial has finished. */
function countsInWords(run: Run, { combination, report }: FocusTrial, found: number): string {
  const row = run.scores.rows.find(
    (row) => row.trial === 1 && row.steps === combination.steps && keyOf(row) === keyOf(combination),
  );
  if (!report.value?.finished || !row) return "";
  const needed = trueDimension(combination.domain, combination.rewards_observed ?? false);
  return [
    row.dimension === found
      ? `The model predicts ${counted(found, "test")}, so its dimension is ${found}.`
      : isNumber(row.dimension) && `The model’s state has ${counted(row.dimension, "number")}: that is its dimension.`,
    isNumber(row.core_correct) && `Correct tests, which do not follow from the others: ${row.core_correct}.`,
    needed && `The world needs ${needed}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The empty test is counted, as it is in a dimension and in the correct tests. */
export function CoreTestList({ run, focus }: { run: Run; focus: FocusTrial }) {
  const tests = focus.coreTests.value;
  const { learner, domain } = focus.combination;
  if (isCode(learner)) return null;
  const found = tests.length > 0 ? tests.length + 1 : 0;
  return (
    <details class="card core-tests">
      <summary>Core tests found: {found}</summary>
      {found === 0 ? (
        <p class="muted">{focus.report.value?.finished ? "This learner chose none." : "None yet."}</p>
      ) : (
        <>
          <p class="hint">{countsInWords(run, focus, found)}</p>
          <ol>
            <li>
              <span>the empty test</span>
              <span class="hint">always there</span>
            </li>
            {tests.map(({ words, step }, index) => (
              <li key={index}>
                <TestChips domain={domain} words={words} />
                {step !== null && <span class="hint">{step > 0 ? `step ${formatNumber(step)}` : "given"}</span>}
              </li>
            ))}
          </ol>
        </>
      )}
    </details>
  );
}
