import { domainTitle, learnerTitle } from "../../engine/facts";
import type { Measure } from "../../engine/types";
import { MEASURES } from "../../panels/results/measures";
import type { Run } from "../../state/runs/Run";
import { formatNumber, NO_VALUE } from "../../ui/format";
import { Table } from "../../ui/Table";
import { Unfinished } from "./Unfinished";

/** Table 1 as published. `suffix` is the suffix-history result that it quotes: tests found, and steps needed. */
const PUBLISHED = [
  { domain: "float-reset", needed: 5, chosen: 6.1, correct: 4.5, lastStep: 4000 },
  { domain: "tiger", needed: 2, chosen: 4.0, correct: 2.0, lastStep: 1000, suffix: [2, 4000] },
  { domain: "paint", needed: 2, chosen: 2.6, correct: 2.0, lastStep: 4000, suffix: [2, 4000] },
  { domain: "shuttle", needed: 7, chosen: 8.7, correct: 7.0, lastStep: 2000, suffix: [7, 1_024_000] },
  { domain: "maze-4x3", needed: 10, chosen: 10.4, correct: 8.6, lastStep: 2000, suffix: [9, 1_024_000] },
  { domain: "cheese", needed: 11, chosen: 12.1, correct: 9.6, lastStep: 1000, suffix: [9, 32_000] },
  { domain: "bridge", needed: 5, chosen: 7.2, correct: 5.0, lastStep: 1000, suffix: [5, 1_024_000] },
  { domain: "network", needed: 7, chosen: 4.7, correct: 4.5, lastStep: 2000, suffix: [3, 2_048_000] },
];

export const DOMAINS_2005 = PUBLISHED.map(({ domain }) => domain);

const asPublished = (count?: number) => count?.toFixed(1) ?? NO_VALUE;

export function Table2005({ runs }: { runs: Run[] }) {
  const points = runs.flatMap((run) => run.points.value);
  const beside = (learner: string, domain: string, measure: Measure, published?: number) => {
    const point = points.find((candidate) => candidate.domain === domain && candidate.learner === learner);
    const format = measure === "last_core_step" ? formatNumber : asPublished;
    return (
      <span class="beside">
        <strong>{format(point?.measures[measure]?.mean)}</strong>
        <span class="muted">
          <span class="visually-hidden">, published: </span>
          {format(published)}
        </span>
      </span>
    );
  };
  const column = (name: string, measure: Measure) => ({
    name: `${name}\nhere\u00a0·\u00a0paper`,
    help: MEASURES[measure].help,
  });
  return (
    <>
      <Unfinished runs={runs} />
      <div class="tiles published">
        <section>
          <h2>{learnerTitle("cg")}</h2>
          <Table
            label="Constrained gradient, here and in the paper"
            columns={[
              "World",
              "Tests needed",
              column("Chosen", "dimension"),
              column("Correct", "core_correct"),
              column("Last found at step", "last_core_step"),
            ]}
            rows={PUBLISHED.map(({ domain, needed, chosen, correct, lastStep }) => [
              domainTitle(domain),
              needed,
              beside("cg", domain, "dimension", chosen),
              beside("cg", domain, "core_correct", correct),
              beside("cg", domain, "last_core_step", lastStep),
            ])}
          />
        </section>
        <section>
          <h2>{learnerTitle("suffix-history")}</h2>
          <Table
            label="Suffix-history, here and in the paper"
            columns={[
              "World",
              column("Chosen", "dimension"),
              column("Correct", "core_correct"),
              "Steps used in the paper",
            ]}
            rows={PUBLISHED.map(({ domain, suffix: [found, steps] = [] }) => [
              domainTitle(domain),
              beside("suffix-history", domain, "dimension", found),
              beside("suffix-history", domain, "core_correct", found),
              <span key="steps" class="muted">
                {formatNumber(steps)}
              </span>,
            ])}
          />
        </section>
      </div>
    </>
  );
}
