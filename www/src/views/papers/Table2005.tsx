import { domainTitle, learnerTitle } from "../../engine/facts";
import { catalogue } from "../../engine/generated/catalogue";
import type { Measure } from "../../engine/generated/types";
import { measureText } from "../../panels/results/measures";
import type { Run } from "../../state/runs/Run";
import { formatNumber, NO_VALUE } from "../../ui/format";
import { Table } from "../../ui/Table";
import { Unfinished } from "./Unfinished";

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
    help: measureText(measure).help,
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
            rows={catalogue.published.map(({ domain, needed, chosen, correct, lastStep }) => [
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
            rows={catalogue.published.map(({ domain, suffixHistory }) => [
              domainTitle(domain),
              beside("suffix-history", domain, "dimension", suffixHistory?.[0]),
              beside("suffix-history", domain, "core_correct", suffixHistory?.[0]),
              <span key="steps" class="muted">
                {formatNumber(suffixHistory?.[1])}
              </span>,
            ])}
          />
        </section>
      </div>
    </>
  );
}
