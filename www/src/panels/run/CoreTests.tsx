import { domainTitle } from "../../engine/facts";
import { isCode } from "../../engine/links";
import { edit } from "../../state/address";
import { combinationTitle, domainsOf, resultsOf } from "../../state/results";
import { focusName } from "../../state/runs/current";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import type { Run } from "../../state/runs/Run";
import { formatNumber } from "../../ui/format";

/** Chooses whose first trial the panels show. */
export function FocusPicker({ run, focus }: { run: Run; focus: FocusTrial }) {
  const { outline } = run;
  const results = resultsOf(outline, []);
  const severalDomains = domainsOf(results).length > 1;
  if (outline.combinations.length === 1) return null;
  return (
    <label class="focus-picker">
      <span class="eyebrow">Learner shown</span>
      <select
        value={focusName(outline, focus.combination)}
        onChange={(event) => edit({ focus: event.currentTarget.value }, { replace: true })}
      >
        {outline.combinations.map((combination, index) => (
          <option key={index} value={focusName(outline, combination)}>
            {combinationTitle(combination, results.sweepName) +
              (severalDomains ? ` on ${domainTitle(combination.domain)}` : "")}
          </option>
        ))}
      </select>
    </label>
  );
}

export function CoreTests({ focus }: { focus: FocusTrial }) {
  const tests = focus.coreTests.value;
  if (isCode(focus.combination.learner)) return null;
  return (
    <details class="card">
      <summary>Core tests found: {tests.length}</summary>
      {tests.length === 0 ? (
        <p class="muted">{focus.report.value?.finished ? "This learner chose none." : "None yet."}</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling list must be reachable by keyboard
        <ol class="core-tests" tabIndex={0}>
          {tests.map(({ words, step }, index) => (
            <li key={index}>
              <span>{words}</span>
              {step !== null && <span class="hint">{step > 0 ? `step ${formatNumber(step)}` : "given"}</span>}
            </li>
          ))}
        </ol>
      )}
    </details>
  );
}
