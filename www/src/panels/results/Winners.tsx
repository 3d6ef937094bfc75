import { domainTitle } from "../../engine/facts";
import type { Combination, Contest, Measure } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { combinationTitle, keyOf, onDomain, resultsOf } from "../../state/results";
import type { Run } from "../../state/runs/Run";
import { Notice } from "../../ui/Notice";
import { Table } from "../../ui/Table";
import { useAnswer } from "../../ui/useAnswer";
import { chooseQuantity, measureText } from "./measures";
import { contestWords, leadWords, pWords } from "./winnerWords";

const MOST_SHOWN = 40;

interface Judged {
  contest: Contest;
  measure: Measure;
}

/** Each world is judged by the error that its chart shows, or by its usual one under a chart of something else. */
async function judge(run: Run, key: string | undefined): Promise<Judged[]> {
  const results = resultsOf(run.outline, run.points.peek());
  const ends = new Map(results.combinations.map((combination) => [keyOf(combination), combination.steps]));
  const judged: Judged[] = [];
  for (const domain of run.outline.domains) {
    const measureOf = (key?: string) => chooseQuantity(key, onDomain(results, domain)).measure;
    const measure = measureText(measureOf(key)).baseline ? measureOf(key) : measureOf();
    const rows = run.scores.rows.filter((row) => row.domain === domain && row.steps === ends.get(keyOf(row)));
    judged.push(...(await ask("winners", run.link, rows, measure)).map((contest) => ({ contest, measure })));
  }
  return judged;
}

function Verdict({ run, contest, measure }: Judged & { run: Run }) {
  const { sweepName } = resultsOf(run.outline, []);
  const { winner, rivals, trials, sharedValue } = contest;
  const nameOf = (one: Combination) => combinationTitle(sharedValue ? { ...one, sweep_value: null } : one, sweepName);
  const inBits = measure.endsWith("bits");
  const name = inBits ? `${measure === "bits" ? "" : "online "}log loss` : measureText(measure).name.toLowerCase();
  const [heading, rest] = contestWords(contest, name, nameOf);
  const place = [
    run.outline.domains.length > 1 && domainTitle(winner.domain),
    sharedValue && `${sweepName} ${sharedValue}`,
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <details class="verdict">
      <summary>
        {place && `${place}: `}
        <strong>{heading}</strong> {rest}
      </summary>
      <Table
        label={`${nameOf(winner)} against each of the others${place && `, ${place}`}`}
        columns={["Against", `The winner’s ${name} is`, "Trials won", "More than chance?"]}
        rows={rivals
          .slice(0, MOST_SHOWN)
          .map((rival) => [
            nameOf(rival.combination),
            leadWords(rival),
            `${rival.wins} of ${trials}`,
            rival.pValue === null
              ? "not tested"
              : `${rival.beyondChance ? "yes" : "not shown"}, ${pWords(rival.pValue)}`,
          ])}
      />
      <p class="hint">
        In each trial the learners get the same data, so they are compared trial by trial (a paired t test). p is how
        often equally good learners would differ so much, allowing for the number of learners. Under 0.05 counts as more
        than chance.{rivals.length > MOST_SHOWN && ` The nearest ${MOST_SHOWN} of ${rivals.length} are listed.`}
      </p>
    </details>
  );
}

/** Who won a run that is over, by how much, and whether that is more than chance. */
export function Winners({ run, measure }: { run: Run; measure?: string }) {
  const { value = [], error, stale } = useAnswer(() => judge(run, measure), [run, measure]);
  if (stale) return null;
  if (error) return <Notice problem>{error}</Notice>;
  if (value.length === 0) return <p class="muted">No two learners have finished a trial, so none has won.</p>;
  const [first, ...others] = value.slice(0, MOST_SHOWN).map((one, index) => <Verdict key={index} run={run} {...one} />);
  return (
    <>
      {first}
      {others.length === 1 && others}
      {others.length > 1 && (
        <details>
          <summary>{others.length} more comparisons</summary>
          {others}
          {value.length > MOST_SHOWN && <p class="hint">{value.length - MOST_SHOWN} more are not listed.</p>}
        </details>
      )}
    </>
  );
}
