import type { Changes } from "../../engine/links";
import bayesFilter from "./starters/bayes-filter.js?raw";
import counts from "./starters/counts.js?raw";
import em from "./starters/em.js?raw";
import spectral from "./starters/spectral.js?raw";

export interface Starter {
  /** What a lesson's link calls it, in `starter`. */
  name: string;
  title: string;
  source: string;
  /** The settings that it changes. */
  needs?: Changes;
  needsInWords?: string;
}

export const FIRST_SOURCE = counts;

export const STARTERS: Starter[] = [
  { name: "counts", title: "Counts of the last step", source: counts },
  {
    name: "bayes-filter",
    title: "A Bayes filter",
    source: bayesFilter,
    needs: { domain: "tiger" },
    needsInWords: "on Tiger",
  },
  { name: "spectral", title: "A spectral PSR", source: spectral },
  { name: "em", title: "EM", source: em, needs: { steps: 5000 }, needsInWords: "at 5,000 steps" },
];
