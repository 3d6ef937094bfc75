import type { Changes } from "../../engine/links";
import bayesFilter from "./starters/bayes-filter.js?raw";
import counts from "./starters/counts.js?raw";
import em from "./starters/em.js?raw";
import spectral from "./starters/spectral.js?raw";

export interface Starter {
  title: string;
  source: string;
  /** The settings that it changes. */
  needs?: Changes;
  needsInWords?: string;
}

export const FIRST_SOURCE = counts;

export const STARTERS: Starter[] = [
  { title: "Counts of the last step", source: counts },
  { title: "A Bayes filter", source: bayesFilter, needs: { domain: "tiger" }, needsInWords: "on Tiger" },
  { title: "A spectral PSR", source: spectral },
  { title: "EM", source: em, needs: { steps: 5000 }, needsInWords: "at 5,000 steps" },
];
