import { LineChart } from "../../charts/LineChart";
import { domainTitle, learnerTitle } from "../../engine/facts";
import type { Point, Standing, StudySize } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { learnerStyle } from "../../panels/results/learnerStyles";
import { LineName, Mean } from "../../panels/results/SummaryTable";
import type { Run } from "../../state/runs/Run";
import { formatNumber, formatSeconds, isNumber } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Table } from "../../ui/Table";
import { useAnswer } from "../../ui/useAnswer";
import { Unfinished } from "./Unfinished";

/** The order in which printers use them. */
const FOOTNOTE_SIGNS = "*†‡§";

const titleOf = ({ learner, footnote }: Standing) => learnerTitle(learner) + (footnote?.sign ?? "");

export function Leaderboard({ runs, size }: { runs: Run[]; size: StudySize }) {
  const parts = runs.map((run) => run.points.value);
  const rank = async (points: Point[]) => ({ runs, points, ...(await ask("ranking", size, points)) });
  const { value: ranking, error } = useAnswer(() => rank(parts.flat()), parts);
  if (ranking?.runs !== runs) return error ? <Notice problem>{error}</Notice> : null;
  const { domains, standings, points } = ranking;
  const cells = ({ learner, errors }: Standing) =>
    domains.map(({ domain, measure, lowest }, index) => (
      <span key={domain} class={lowest !== null && errors[index] === lowest ? "best" : undefined}>
        <Mean point={points.find((point) => point.domain === domain && point.learner === learner)} measure={measure} />
      </span>
    ));
  const footnotes = standings
    .flatMap(({ footnote }) => footnote ?? [])
    .sort((one, other) => FOOTNOTE_SIGNS.indexOf(one.sign) - FOOTNOTE_SIGNS.indexOf(other.sign));
  return (
    <>
      <Unfinished runs={runs} />
      <Table
        label="Leaderboard"
        columns={[
          "Learner",
          "Overall error",
          "Time",
          ...domains.map(({ domain, measure }) => domainTitle(domain) + (measure === "bits" ? ", bits" : "")),
        ]}
        rows={standings.map((standing) => [
          <LineName key="name" style={learnerStyle(standing.learner)}>
            {titleOf(standing)}
          </LineName>,
          <strong key="error">{formatNumber(standing.error)}</strong>,
          formatSeconds(standing.seconds),
          ...cells(standing),
        ])}
      />
      <p class="hint">
        Offline mean squared error, with the best on each world marked. Overall error is the geometric mean over the
        eight small worlds, and time is one trial of each. {footnotes.map(({ sign, text }) => `${sign} ${text} `)}
      </p>
      <LineChart
        title="Error beside time"
        heading="Error beside time"
        x={{ label: "Seconds spent learning the eight worlds", scale: "log" }}
        y={{ label: "Overall error", scale: "log" }}
        series={standings.map((standing) => ({
          label: titleOf(standing),
          style: learnerStyle(standing.learner),
          look: "dots",
          points:
            isNumber(standing.error) && isNumber(standing.seconds) ? [{ x: standing.seconds, y: standing.error }] : [],
        }))}
        height={28}
        empty="A learner appears once it has a result on every world."
        caption="Lower is more accurate, and further left is faster."
      />
    </>
  );
}
