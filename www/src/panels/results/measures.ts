import { domainFacts } from "../../engine/facts";
import type { Combination, Measure, Point } from "../../engine/types";
import type { Results } from "../../state/results";
import { formatNumber, formatScientific, formatSeconds, type MaybeNumber } from "../../ui/format";

interface About {
  name: string;
  help: string;
  format: (value: MaybeNumber) => string;
}

export const MEASURES: Record<Measure, About> = {
  offline_mse: {
    name: "Offline error",
    help: "The mean squared gap to the true predictions, for the frozen model on a test run.",
    format: formatScientific,
  },
  online_mse: {
    name: "Online error",
    help: "The mean squared gap to the true predictions over the last 1,000 steps, each predicted before it was seen.",
    format: formatScientific,
  },
  abs_1: {
    name: "One-step error",
    help: "The absolute gap to the true probability of the observation that occurred.",
    format: formatNumber,
  },
  abs_4: {
    name: "Four-step error",
    help: "The absolute gap to the true probability of the observation four steps on.",
    format: formatNumber,
  },
  bits: {
    name: "Bits per step",
    help: "The log loss of the frozen model on a test run. It needs no true model.",
    format: formatNumber,
  },
  online_bits: {
    name: "Online bits",
    help: "The log loss over the last 1,000 steps, each predicted before it was seen.",
    format: formatNumber,
  },
  dimension: {
    name: "Dimension",
    help: "The length of the model's state, the empty test included.",
    format: formatNumber,
  },
  core_correct: {
    name: "Correct tests",
    help: "How many of the chosen tests are truly independent, of the number that the world needs.",
    format: formatNumber,
  },
  last_core_step: {
    name: "Last test found",
    help: "The step at which the last core test was chosen.",
    format: formatNumber,
  },
  learn_seconds: {
    name: "Time",
    help: "The time that one trial spent learning, without simulation or scoring.",
    format: formatSeconds,
  },
};

/** What a chart can show. `key` is the value of `measure` in a link. */
export interface Quantity {
  key: string;
  name: string;
  axis: string;
  scale: "log" | "linear";
  measure: Measure;
  /** Drawn as a thin line beside `measure`. */
  online?: Measure;
}

function single(measure: Measure, axis: string, scale: Quantity["scale"] = "log"): Quantity {
  return { key: measure, name: MEASURES[measure].name, axis, scale, measure };
}

const SQUARED_ERROR: Quantity = {
  ...single("offline_mse", "Mean squared error"),
  key: "mse",
  name: "Online and offline error",
  online: "online_mse",
};
const BITS: Quantity = { ...single("bits", "Log loss, bits per step", "linear"), online: "online_bits" };

export const QUANTITIES: Quantity[] = [
  SQUARED_ERROR,
  single("offline_mse", "Mean squared error, offline"),
  single("online_mse", "Mean squared error, online"),
  single("abs_1", "Absolute error, one step ahead"),
  single("abs_4", "Absolute error, four steps ahead"),
  BITS,
  single("online_bits", "Log loss, bits per step, online", "linear"),
  single("dimension", "Dimension of the state", "linear"),
  single("core_correct", "Independent core tests", "linear"),
  single("learn_seconds", "Seconds spent learning"),
];

export const hasMeasure = (points: readonly Point[], measure: Measure) =>
  points.some((point) => point.measures[measure]);

/** Whether all the results are on PocMan or on logs. Before the first one, the engine says which domains are logs. */
function lacksExactTruth({ combinations, points }: Results): boolean {
  const candidates = <Item extends Combination>(items: readonly Item[]) =>
    items.filter(({ domain }) => domain !== "pocman");
  if (points.length === 0)
    return candidates(combinations).every(({ domain }) => domainFacts(domain)?.simulated === false);
  return hasMeasure(points, "bits") && !hasMeasure(candidates(points), "offline_mse");
}

/** The quantity that was asked for, or else squared error, or bits where there is no exact truth. */
export function chooseQuantity(key: string | undefined, results: Results): Quantity {
  return QUANTITIES.find((quantity) => quantity.key === key) ?? (lacksExactTruth(results) ? BITS : SQUARED_ERROR);
}
