import { LineChart } from "../charts/LineChart";
import type { Series } from "../charts/types";
import type { Combination, Spread } from "../engine/types";
import { combinationTitle } from "../results/curves";
import { stylesFor } from "../results/learnerStyles";
import { formatNumber } from "../ui/format";
import { Table } from "../ui/Table";
import type { Plans } from "./Plans";

const styleName = ({ learner, sweep_value }: Combination) => [learner, sweep_value].filter(Boolean).join(" ");

/** Each learner's return against its training data, between random play and a plan in the true model. */
export function Returns({ plans, combinations }: { plans: Plans; combinations: Combination[] }) {
  const [references, terms] = [plans.references.value, plans.terms.value];
  const styleOf = stylesFor(combinations.map(styleName));
  const curves = combinations.map((combination) => ({
    combination,
    points: [...(plans.returns.value.get(combination) ?? [])].sort(([one], [other]) => one - other),
  }));
  const series = curves.map(
    ({ combination, points }): Series => ({
      label: combinationTitle(combination),
      style: styleOf(styleName(combination)),
      points: points.map(([x, { mean, standardError }]) => ({
        x,
        y: mean,
        low: mean - standardError,
        high: mean + standardError,
      })),
    }),
  );
  const levels = known([
    ["Planned in the true model", references?.trueModel],
    ["Random actions", references?.random],
  ]);
  const finals = known(curves.map(({ combination, points }) => [combinationTitle(combination), points.at(-1)?.[1]]));
  return (
    <div class="stack">
      <LineChart
        title="Return of the planned agent"
        x={{ label: "Steps of random play learned from", scale: "log" }}
        y={{ label: "Return", scale: "linear", include: levels.map(([, { mean }]) => mean) }}
        series={series.filter(({ points }) => points.length > 0)}
        references={levels.map(([label, { mean }]) => ({ label, y: mean }))}
        height={20}
        empty={plans.problems.value.length > 0 ? "No plan could be made" : "Learning and planning…"}
        caption={
          terms &&
          `Rewards earned in the real world over ${terms.horizon} steps, discounted by ${terms.discount}. Bands are one standard error.`
        }
      />
      {finals.length > 0 && (
        <Table
          label="Returns"
          columns={["Agent", "Return", "Standard error"]}
          rows={[...finals, ...levels].map(([label, { mean, standardError }]) => [
            label,
            formatNumber(mean),
            formatNumber(standardError),
          ])}
        />
      )}
    </div>
  );
}

function known(entries: [string, Spread | null | undefined][]): [string, Spread][] {
  return entries.flatMap(([label, spread]) => (spread ? [[label, spread]] : []));
}
