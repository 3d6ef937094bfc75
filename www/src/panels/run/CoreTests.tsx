import { domainTitle } from "../../engine/facts";
import { edit } from "../../state/address";
import { combinationTitle, domainsOf, resultsOf } from "../../state/results";
import { focusName } from "../../state/runs/current";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import type { Run } from "../../state/runs/Run";

/** Chooses whose first trial the panels show. */
export function FocusPicker({ run, focus }: { run: Run; focus: FocusTrial }) {
  const { outline } = run;
  const results = resultsOf(outline, []);
  const severalDomains = domainsOf(results).length > 1;
  if (outline.combinations.length === 1) return null;
  return (
    <label class="focus-picker">
      <span class="hint">Learner shown</span>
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
      <span class="hint" aria-hidden="true">
        trial 1
      </span>
    </label>
  );
}
