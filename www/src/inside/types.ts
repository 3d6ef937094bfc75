// The shapes of `psr_core::learner::panel`. JSON turns a number that is not finite into null.
import type { OfflineError } from "../engine/types";

export interface HeatMap {
  rows: string[];
  columns: string[];
  values: number[];
  markedColumns: number[];
}

export interface Bars {
  axis: string;
  log: boolean;
  bars: { label: string; value: number | null; marked: boolean }[];
  threshold: number | null;
}

export interface Plot {
  xAxis: string;
  yAxis: string;
  scatter: boolean;
  series: { name: string; points: [number, number][] }[];
}

export interface Stages {
  columns: string[];
  stages: { name: string; formula: string; explanation: string; values: (number | null)[] }[];
}

export interface Tree {
  nodes: { parent: number | null; label: string; visits: number; value: number | null }[];
  phases: { name: string; explanation: string; nodes: number[]; tests: string[] }[];
}

export interface Graph {
  nodes: { label: string; weight: number }[];
  edges: { from: number; to: number; label: string; probability: number }[];
}

export type Figure =
  | ({ kind: "heatMap" } & HeatMap)
  | ({ kind: "bars" } & Bars)
  | ({ kind: "plot" } & Plot)
  | ({ kind: "stages" } & Stages)
  | ({ kind: "tree" } & Tree)
  | ({ kind: "graph" } & Graph);

export interface Panel {
  title: string;
  caption: string;
  figure: Figure;
}

/** `psr_core::experiment::Menu`. A set of tests is a list of places in `candidates`, whose first is the empty test. */
export interface TestMenu {
  candidates: string[];
  objective: string;
  chosen: number[];
  tried: number[][];
}

export interface Verdict {
  objective: number;
  error: OfflineError;
}
