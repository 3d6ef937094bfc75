import { LineChart } from "../../charts/LineChart";
import type { Series } from "../../charts/types";
import type { Spread } from "../../engine/generated/types";
import { settingOf } from "../../engine/links";
import { combinationTitle, resultsOf } from "../../state/results";
import type { Plans } from "../../state/runs/Plans";
import { counted, formatNumber, withoutRounding } from "../../ui/format";
import { Table } from "../../ui/Table";
import { lineStyles } from "../results/curves";
import { shortfall } from "../results/SummaryTable";

function emptyWords({ run, problems, jobsLeft }: Plans): string {
  if (["paused", "cancelled"].includes(run.state.value)) return "No plans yet";
  return jobsLeft.value > 0 || problems.value.length === 0 ? "Learning and planning…" : "No plan could be made";
}

/** Each learner's return against its training data, between random play and a plan in the true model. */
export function Returns({ plans }: { plans: Plans }) {
  const [references, terms, { outline }] = [plans.references.value, plans.terms.value, plans.run];
  const styleOf = lineStyles(resultsOf(outline, []), true);
  const curves = plans.combinations.map((combination) => ({
    combination,
    points: [...(plans.returns.value.get(combination) ?? [])].sort(([one], [other]) => one - other),
  }));
  const series = curves.map(
    ({ combination, points }): Series => ({
      label: combinationTitle(combination),
      style: styleOf(combination),
      points: points.map(
        ([
          x,
          {
            returned: { mean, standardError },
            trials,
          },
        ]) => ({
          x,
          y: mean,
          low: mean - standardError,
          high: mean + standardError,
          trials,
        }),
      ),
    }),
  );
  const levels = known([
    ["Planned in the true model", references?.trueModel],
    ["Random actions", references?.random],
  ]);
  const finals = curves.flatMap(({ combination, points }) =>
    points.slice(-1).map(([steps, { returned, trials }]): [string, Spread] => {
      const early = shortfall({ steps, trials }, { steps: combination.steps, trials: outline.trials });
      return [combinationTitle(combination) + early, returned];
    }),
  );
  const jobsLeft = finals.length > 0 ? plans.jobsLeft.value : 0;
  const tableSaysAll = finals.length > 0 && settingOf(outline, "checkpoints") === "last";
  const meaning =
    terms && `Rewards earned in the real world over ${terms.horizon} steps, discounted by ${terms.discount}.`;
  return (
    <div class="stack">
      {tableSaysAll ? (
        <p class="hint">{meaning}</p>
      ) : (
        <LineChart
          title="Return of the planned agent"
          caveat={jobsLeft > 0 ? `unfinished: ${counted(jobsLeft, "run")} to go` : undefined}
          x={{ label: "Steps of data, with random actions", scale: "log" }}
          y={{ label: "Return", scale: "linear", include: levels.map(([, { mean }]) => mean) }}
          series={series.filter(({ points }) => points.length > 0)}
          references={levels.map(([label, { mean }]) => ({ label, y: mean }))}
          height={20}
          empty={emptyWords(plans)}
          caption={meaning && `${meaning} Bands are one standard error.`}
        />
      )}
      {finals.length > 0 && (
        <Table
          label="Returns"
          columns={["Agent", "Return", "Standard error"]}
          rows={[...finals, ...levels].map(([label, { mean, standardError }]) => [
            label,
            formatNumber(mean),
            formatNumber(withoutRounding(standardError)),
          ])}
        />
      )}
    </div>
  );
}

function known(entries: [string, Spread | null | undefined][]): [string, Spread][] {
  return entries.flatMap(([label, spread]) => (spread ? [[label, spread]] : []));
}
