import { domainTitle, trueDimension } from "../engine/facts";
import type { Combination } from "../engine/types";
import { combinationTitle, domainsOf, pointsByCombination, type Results } from "../results/curves";
import type { Run } from "../run/Run";
import { formatNumber } from "../ui/format";

const SHOWN_AT_FIRST = 2;
/** Error that falls by less than this factor over the last tenfold of data has levelled off. */
const LEVEL = 2;

function plateau(combination: Combination, pointsOf: ReturnType<typeof pointsByCombination>): string[] {
  const scored = pointsOf(combination).filter(({ measures }) => measures.offline_mse);
  const last = scored.at(-1);
  const earlier = scored.findLast(({ steps }) => last && steps * 10 <= last.steps)?.measures.offline_mse;
  const { offline_mse: error, core_correct: found } = last?.measures ?? {};
  if (!earlier || !error || !found || error.mean * LEVEL < earlier.mean) return [];
  const needed = trueDimension(combination.domain);
  if (!needed || found.mean > needed - 0.5) return [];
  return [
    `The error has levelled off: on average ${formatNumber(found.mean)} of the world's ${needed} dimensions were found, and more data cannot make up for a missing test.`,
  ];
}

/** Says why a result looks odd: the learners' own remarks on their first trials, and plateaus. */
export function Explanations({ run, results }: { run: Run; results: Results }) {
  const pointsOf = pointsByCombination(results.points);
  const severalDomains = domainsOf(results).length > 1;
  const notes = run.outline.combinations.flatMap((combination) => {
    const about = combinationTitle(combination) + (severalDomains ? ` on ${domainTitle(combination.domain)}` : "");
    const remarks = [...(run.notes.value.get(combination) ?? []), ...(run.over ? plateau(combination, pointsOf) : [])];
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
