import type { Labels, Pair } from "../../engine/generated/types";

const fourPlaces = new Intl.NumberFormat("en", { maximumFractionDigits: 4, signDisplay: "negative" });

/** Enough places for a reader to check a sum by hand. */
export const exact = (value: number | undefined) => fourPlaces.format(value ?? 0).replace("-", "−");

export const letterOf = (column: number) => String.fromCharCode(65 + column);

/** "−0.1275 × 1 + 1 × 0.745", without the terms whose weight is 0. */
export function sumText(weights: number[], factors: string[]): string {
  const terms = weights.flatMap((weight, index) => (weight === 0 ? [] : `${exact(weight)} × ${factors[index]}`));
  return terms.join(" + ").replaceAll("+ −", "− ") || "0";
}

export function stepWords({ actions, observations }: Labels, { action, observation }: Pair): string {
  return [actions.length > 1 && actions[action]?.phrase, observations[observation]?.phrase].filter(Boolean).join(", ");
}

export const stepsWords = (labels: Labels, steps: Pair[]) => steps.map((step) => stepWords(labels, step)).join("; ");
