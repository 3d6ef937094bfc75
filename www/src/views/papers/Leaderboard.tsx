import { LineChart } from "../../charts/LineChart";
import { domainTitle, learnerTitle } from "../../engine/facts";
import { settingOf } from "../../engine/links";
import type { Outline, Point } from "../../engine/types";
import { learnerStyle } from "../../panels/results/learnerStyles";
import { LineName, Mean } from "../../panels/results/SummaryTable";
import { distinct } from "../../state/results";
import type { Run } from "../../state/runs/Run";
import { formatScientific, formatSeconds, isNumber } from "../../ui/format";
import { Table } from "../../ui/Table";
import { DOMAINS_2005 } from "./Table2005";
import { Unfinished } from "./Unfinished";

/** What a reader must know to compare these learners fairly. */
const FOOTNOTES: Record<string, { sign: string; words: (outline: Outline) => string }> = {
  em: {
    sign: "*",
    words: (outline) => `is stopped at ${settingOf(outline, "em.iterations")} iterations, and may not have converged`,
  },
  tpsr: { sign: "†", words: () => "is our improved TPSR" },
  iterative: { sign: "‡", words: () => "is the same as suffix-history on data that never restart, as here" },
  myopic: { sign: "§", words: () => "is given the true core tests" },
};

const measureOn = (domain: string) => (domain === "pocman" ? "bits" : "offline_mse");
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const geometricMean = (values: number[]) => Math.exp(sum(values.map(Math.log)) / values.length);
const errorOf = (point?: Point) => point?.measures[measureOn(point.domain)]?.mean ?? Number.POSITIVE_INFINITY;

/** A learner's standing over the eight small worlds, once it has a result on each. */
function standing(learner: string, points: Point[]) {
  const own = points.filter((point) => point.learner === learner);
  const means = (measure: "offline_mse" | "learn_seconds") =>
    own.flatMap(({ domain, measures }) => (DOMAINS_2005.includes(domain) ? (measures[measure]?.mean ?? []) : []));
  const errors = means("offline_mse");
  const complete = errors.length === DOMAINS_2005.length;
  return {
    learner,
    title: learnerTitle(learner) + (FOOTNOTES[learner]?.sign ?? ""),
    on: (domain: string) => own.find((point) => point.domain === domain),
    error: complete ? geometricMean(errors) : undefined,
    seconds: complete ? sum(means("learn_seconds")) : undefined,
  };
}

export function Leaderboard({ runs }: { runs: Run[] }) {
  const outline = runs[0]?.outline;
  const points = runs.flatMap((run) => run.points.value);
  const combinations = runs.flatMap((run) => run.outline.combinations);
  const domains = distinct(combinations.map(({ domain }) => domain));
  const lowestOn = (domain: string) => Math.min(...points.filter((point) => point.domain === domain).map(errorOf));
  const lowest = new Map(domains.map((domain) => [domain, lowestOn(domain)]));
  // Ratios to the best put learners in the order of their overall errors, and also place those that have worlds to go.
  const behind = ({ on }: ReturnType<typeof standing>) => {
    const ratios = DOMAINS_2005.map((domain) => errorOf(on(domain)) / (lowest.get(domain) ?? 0));
    return geometricMean(ratios.filter(isNumber)) || Number.MAX_VALUE;
  };
  const standings = distinct(combinations.map(({ learner }) => learner))
    .map((learner) => standing(learner, points))
    .sort((one, other) => behind(one) - behind(other));
  const cell = (domain: string, point?: Point) => {
    const best = point && errorOf(point) === lowest.get(domain);
    return (
      <span key={domain} class={best ? "best" : undefined}>
        <Mean point={point} measure={measureOn(domain)} />
      </span>
    );
  };
  return (
    <>
      <Unfinished runs={runs} />
      <Table
        label="Leaderboard"
        columns={[
          "Learner",
          "Overall error",
          "Time",
          ...domains.map((domain) => domainTitle(domain) + (measureOn(domain) === "bits" ? ", bits" : "")),
        ]}
        rows={standings.map(({ learner, title, error, seconds, on }) => [
          <LineName key="name" style={learnerStyle(learner)}>
            {title}
          </LineName>,
          <strong key="error">{formatScientific(error)}</strong>,
          formatSeconds(seconds),
          ...domains.map((domain) => cell(domain, on(domain))),
        ])}
      />
      <p class="hint">
        Offline mean squared error, with the best on each world marked. Overall error is the geometric mean over the
        eight small worlds, and time is one trial of each.{" "}
        {outline &&
          Object.entries(FOOTNOTES).map(
            ([learner, { sign, words }]) => `${sign} ${learnerTitle(learner)} ${words(outline)}. `,
          )}
      </p>
      <LineChart
        title="Error beside time"
        heading="Error beside time"
        x={{ label: "Seconds spent learning the eight worlds", scale: "log" }}
        y={{ label: "Overall error", scale: "log" }}
        series={standings.map(({ learner, title, error, seconds }) => ({
          label: title,
          style: learnerStyle(learner),
          look: "dots",
          points: isNumber(error) && isNumber(seconds) ? [{ x: seconds, y: error }] : [],
        }))}
        height={28}
        empty="A learner appears once it has a result on every world."
        caption="Lower is more accurate, and further left is faster."
      />
    </>
  );
}
