import type { Changes } from "../../engine/links";
import bayesFilter from "./starters/bayes-filter.js?raw";
import counts from "./starters/counts.js?raw";
import em from "./starters/em.js?raw";
import spectral from "./starters/spectral.js?raw";

export interface Starter {
  title: string;
  source: string;
  /** The settings that it needs. Its title names them. */
  needs?: Changes;
}

export const FIRST_SOURCE = counts;

export const STARTERS: Starter[] = [
  { title: "Counts of the last step", source: counts },
  { title: "A Bayes filter (on Tiger)", source: bayesFilter, needs: { domain: "tiger" } },
  { title: "A spectral PSR", source: spectral },
  { title: "EM (at 5,000 steps)", source: em, needs: { steps: 5000 } },
];
