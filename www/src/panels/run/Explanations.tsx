import { domainTitle, trueDimension } from "../../engine/facts";
import type { Combination } from "../../engine/types";
import { combinationTitle, domainsOf, pointsByCombination, type Results } from "../../state/results";
import type { Run } from "../../state/runs/Run";
import { formatNumber } from "../../ui/format";

const SHOWN_AT_FIRST = 2;
/** Error that falls by less than this factor over the last tenfold of data is remarked on. */
const SLOW_FALL = 2;

/** Only what was measured. Missing tests need not be the cause: a learner may do no better when it is given them all. */
function plateau(combination: Combination, pointsOf: ReturnType<typeof pointsByCombination>): string[] {
  const scored = pointsOf(combination).filter(({ measures }) => measures.offline_mse);
  const last = scored.at(-1);
  const earlier = scored.findLast(({ steps }) => last && steps * 10 <= last.steps);
  const [before, after] = [earlier?.measures.offline_mse, last?.measures.offline_mse];
  const found = last?.measures.core_correct;
  if (!before || !after || !found || after.mean * SLOW_FALL < before.mean) return [];
  const needed = trueDimension(combination.domain);
  if (!needed || found.mean > needed - 0.5) return [];
  return [
    `The error was ${formatNumber(before.mean)} after ${formatNumber(earlier?.steps)} steps, and ${formatNumber(after.mean)} after ${formatNumber(last?.steps)}. On average ${formatNumber(found.mean)} of the world's ${needed} dimensions were found. This run does not show whether finding the rest would lower the error.`,
  ];
}

/** Remarks on odd results: the learners' own remarks on their first trials, and plateaus. */
export function Explanations({ run, results }: { run: Run; results: Results }) {
  const pointsOf = pointsByCombination(results.points);
  const finished = run.state.value === "finished";
  const severalDomains = domainsOf(results).length > 1;
  const notes = run.outline.combinations.flatMap((combination) => {
    const about = combinationTitle(combination) + (severalDomains ? ` on ${domainTitle(combination.domain)}` : "");
    const remarks = [...(run.notes.value.get(combination) ?? []), ...(finished ? plateau(combination, pointsOf) : [])];
    return remarks.map((remark) => (
      <p key={about + remark}>
        <strong>{about}.</strong> {remark}
      </p>
    ));
  });
  if (notes.length === 0) return null;
  return (
    <div class="notice stack explanations">
      {notes.slice(0, SHOWN_AT_FIRST)}
      {notes.length > SHOWN_AT_FIRST && (
        <details>
          <summary>{notes.length - SHOWN_AT_FIRST} more</summary>
          <div class="stack">{notes.slice(SHOWN_AT_FIRST)}</div>
        </details>
      )}
    </div>
  );
}
