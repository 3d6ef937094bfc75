// "No memory": the error of predicting from the action alone.

import { lineStyle } from "../../charts/styles";
import type { ChartData, Series } from "../../charts/types";
import { memorylessErrors } from "../../engine/facts";
import type { Measure } from "../../engine/generated/types";
import { settingOf } from "../../engine/links";
import { distinct, type Results, sweptKeysOf } from "../../state/results";
import { isNumber } from "../../ui/format";
import { measureText } from "./measures";

const LABEL = "no memory";
const STYLE = { ...lineStyle(0), colour: "var(--muted)", dash: "1 3" };

/** One level across a domain's chart or, where the episode length is swept, lines that follow it. */
export function baselineOf(
  { outline, combinations }: Results,
  domain: string,
  measure: Measure,
  { x, bySweep }: { x: ChartData["x"]; bySweep: boolean },
): Partial<Pick<ChartData, "series" | "references">> {
  const compared = measureText(measure).baseline;
  if (!outline || !compared) return {};
  const swept = sweptKeysOf(outline);
  // The baseline is scored on uniform actions, and online error on the actions of training.
  if (compared !== measure && (swept.includes("policy") || settingOf(outline, "policy") !== "uniform")) return {};
  // Each alphabet has a level of its own.
  if (swept.includes("rewards")) return {};
  const rewardsObserved = settingOf(outline, "rewards") === "observed";
  const level = (episodeLength?: string) =>
    memorylessErrors(domain, rewardsObserved, episodeLength)?.[compared] ?? Number.NaN;
  if (!swept.includes("episode_length")) {
    const y = level(settingOf(outline, "episode_length"));
    return { references: isNumber(y) ? [{ y, label: LABEL }] : [] };
  }

  const lengths = distinct(combinations.flatMap(({ sweep_value }) => sweep_value ?? []));
  const line = (label: string, points: Series["points"]): Series => ({
    label,
    style: STYLE,
    look: "reference",
    points: points.filter(({ y }) => isNumber(y)).sort((a, b) => a.x - b.x),
  });
  if (bySweep)
    return {
      series: [
        line(
          LABEL,
          lengths.map((length) => ({ x: Number(length), y: level(length) })),
        ),
      ],
    };
  const across = (y: number) => distinct(x.include ?? []).map((x) => ({ x, y }));
  return { series: lengths.map((length) => line(`${LABEL}, ${length}`, across(level(length)))) };
}
