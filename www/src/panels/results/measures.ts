import type { Axis } from "../../charts/types";
import { domainFacts, isEstimated } from "../../engine/facts";
import { catalogue } from "../../engine/generated/catalogue";
import type { Combination, Measure, Point, Quantity } from "../../engine/generated/types";
import type { Results } from "../../state/results";
import { formatNumber, formatScientific, formatSeconds } from "../../ui/format";

/** Squared errors span many powers of ten, so they are always written with one. */
const isSquaredError = (measure: Measure) => measure.endsWith("_mse");

export const formatOf = (measure: Measure) =>
  isSquaredError(measure) ? formatScientific : measure === "learn_seconds" ? formatSeconds : formatNumber;

function listed<Item>(item: Item | undefined): Item {
  if (!item) throw new Error("The catalogue lacks a measure.");
  return item;
}

export const measureText = (measure: Measure) => listed(catalogue.measures.find((text) => text.measure === measure));
export const quantityNamed = (key: string) => listed(catalogue.quantities.find((quantity) => quantity.key === key));

export const axisOf = ({ axis, log, measure }: Quantity): Axis => ({
  label: axis,
  inPowers: isSquaredError(measure),
  scale: log ? "log" : "linear",
});

export const hasMeasure = (points: readonly Point[], measure: Measure) =>
  points.some((point) => point.measures[measure]);

/** Whether all the results are on logs, or on worlds whose truth is estimated. Before the first one, the engine says which domains are logs. */
function lacksExactTruth({ combinations, points }: Results): boolean {
  const candidates = <Item extends Combination>(items: readonly Item[]) =>
    items.filter(({ domain }) => !isEstimated(domain));
  if (points.length === 0)
    return candidates(combinations).every(({ domain }) => domainFacts(domain)?.simulated === false);
  return hasMeasure(points, "bits") && !hasMeasure(candidates(points), "offline_mse");
}

/** The quantity that was asked for, or else squared error, or bits where there is no exact truth. */
export function chooseQuantity(key: string | undefined, results: Results): Quantity {
  return (
    catalogue.quantities.find((quantity) => quantity.key === key) ??
    quantityNamed(lacksExactTruth(results) ? "bits" : "mse")
  );
}
