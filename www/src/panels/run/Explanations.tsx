import type { EngineWorker } from "../../engine/EngineWorker";
import { domainTitle } from "../../engine/facts";
import type { Remark } from "../../engine/generated/types";
import { withWorker } from "../../engine/pool";
import { combinationTitle, keyOf, pointsByCombination } from "../../state/results";
import type { Run } from "../../state/runs/Run";
import { useAnswer } from "../../ui/useAnswer";

const SHOWN_AT_FIRST = 2;
/** Copying the points of more curves than this to a worker at once would hold up the page. */
const CURVES_PER_MESSAGE = 100;

/** It needs each world's dimension, which can take long to find. */
async function plateausOf({ link, outline: { combinations }, points }: Run, worker: EngineWorker): Promise<Remark[]> {
  const pointsOf = pointsByCombination(points.peek());
  const remarks: Remark[] = [];
  for (let first = 0; first < combinations.length; first += CURVES_PER_MESSAGE) {
    const some = combinations.slice(first, first + CURVES_PER_MESSAGE).flatMap(pointsOf);
    remarks.push(...(await worker.call("plateaus", link, some)));
  }
  return remarks;
}

/** Remarks on odd results: the learners' own remarks on their first trials, and plateaus. */
export function Explanations({ run }: { run: Run }) {
  const finished = run.state.value === "finished";
  const { value, stale } = useAnswer(
    async (abort) => (finished ? withWorker((worker) => plateausOf(run, worker), abort) : []),
    [run, finished],
  );
  const plateaus = new Map(stale ? [] : value?.map(({ combination, text }) => [keyOf(combination), text]));
  const severalDomains = run.outline.domains.length > 1;
  const notes = run.outline.combinations.flatMap((combination) => {
    const about = combinationTitle(combination) + (severalDomains ? ` on ${domainTitle(combination.domain)}` : "");
    const remarks = (run.notes.value.get(combination) ?? []).concat(plateaus.get(keyOf(combination)) ?? []);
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
