// The shapes of the JSON that crosses from the wasm module. Rust's structures of the same names define them.
// JSON turns a number that is not finite into null.

export type Kind =
  | { type: "integer"; min: number; max: number; word: string | null }
  | { type: "real"; min: number; max: number }
  | { type: "switch" }
  | { type: "choice"; options: string[] };

/** A setting. Its values are text, as in a link: a switch is "1" or "0". */
export interface Control {
  key: string;
  name: string;
  symbol: string;
  help: string;
  kind: Kind;
  advanced: boolean;
  default: string;
  /** Completes the words "It takes". */
  allowed: string;
}

export interface Builtin {
  name: string;
  title: string;
  about: string;
  source: string;
}

export interface Learner {
  name: string;
  title: string;
  about: string;
  featured: boolean;
  online: boolean;
  settings: Control[];
}

export interface Catalogue {
  version: string;
  domains: Builtin[];
  runSettings: Control[];
  planSettings: Control[];
  learners: Learner[];
  /** The settings of a link that leaves them out. */
  defaults: Pairs;
}

export type Pairs = [key: string, value: string][];

export interface Combination {
  domain: string;
  learner: string;
  sweep_value: string | null;
  steps: number;
}

/** A link that will run. Job `i` is combination `i % combinations.length` in trial `1 + floor(i / combinations.length)`. */
export interface Outline {
  /** From the `#` on, with every setting spelled out and any random seed drawn. */
  link: string;
  settings: Pairs;
  display: Pairs;
  trials: number;
  combinations: Combination[];
  /** Why each learner that cannot run on a world has no combination there. */
  leftOut: string[];
  /** What to look at, if this is the experiment that the page opens with. */
  introduction: string | null;
}

export interface Named {
  label: string;
  phrase: string;
}

export interface DomainFacts {
  labels: { actions: Named[]; observations: Named[] };
  simulated: boolean;
  states: string[] | null;
  discount: number | null;
}

export type Measure =
  | "dimension"
  | "online_mse"
  | "offline_mse"
  | "abs_1"
  | "abs_4"
  | "online_bits"
  | "bits"
  | "core_correct"
  | "last_core_step"
  | "learn_seconds";

export type Row = Combination & { trial: number } & Record<Measure, number | null>;

export interface Report {
  /** Those measured since the last report. */
  rows: Row[];
  /** Online error between checkpoints: for the chart, and not for the table. */
  glimpses: Row[];
  steps: number;
  progress: number;
  finished: boolean;
  scoringSeconds: number;
  coreTests: { words: string; step: number | null }[];
  notes: string[];
}

export interface Spread {
  mean: number;
  standardError: number;
  lowest: number;
  highest: number;
  trials: number;
}

export type Point = Combination & { measures: Partial<Record<Measure, Spread>> };

export type OfflineError = Record<"mse" | "abs_1" | "abs_4" | "bits", number | null>;

export interface Gain {
  bits: number;
  needed: number | null;
  conclusion: "better" | "no_better" | "unsure";
}

export interface Comparison {
  bits: number;
  memoryBits: number;
  memoryOrder: number;
  gain: Gain;
  memoryGain: Gain;
  heldOutSteps: number;
}

/** PocMan's maze. A cell is `row * width + column`. */
export interface Board {
  layout: string[];
  pocman: number;
  ghosts: number[];
  power: number;
  food: number[];
}

export interface Scene {
  state: number | null;
  game: Board | null;
  last: { action: number; observation: number; reward: number } | null;
  steps: number;
}

export interface Forecast {
  words: string;
  learned: number | null;
  truth: number | null;
}

export interface Moment {
  scene: Scene;
  lastStep: string | null;
  newEpisode: boolean;
  observations: Forecast[];
  tests: Forecast[];
  ownTests: number;
}

export interface Pair {
  action: number;
  observation: number;
}

export interface Question {
  history: Pair[];
  test: Pair[];
}

export interface Reply {
  learned: number | null;
  fromStart: number | null;
  midRun: number | null;
  impossible: boolean;
}

export interface Cloud {
  learned: [number, number][];
  truth: [number, number][] | null;
  observations: number[];
}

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

/** A return measured in the simulator. `trials` in its spread counts episodes. */
export interface Achievement {
  steps: number;
  returned: Spread;
}

export interface PlanningReport {
  achieved: Achievement | null;
  finished: boolean;
  discount: number;
  horizon: number;
}

export interface References {
  random: Spread;
  trueModel: Spread | null;
}

export interface Performance {
  scene: Scene;
  /** Empty where the plan earned clearly less than its model promised. */
  actionValues: number[];
  nextAction: number;
}

export const ROLES = ["observation", "action", "episode", "reward"] as const;
export type Role = (typeof ROLES)[number];

/** What the user has said about how to read a log. A column's name is empty for none. */
export type Reading = Partial<Record<Role, string | null>> & {
  observe_rewards?: boolean;
  case?: "merge" | "keep" | null;
  bins?: number | null;
  action_bins?: number | null;
  split?: "characters" | "words" | null;
};

export interface Fault {
  message: string;
  line: number | null;
  choice: "columns" | "case" | "bins" | "action_bins" | null;
}

export interface Preview {
  names: string[];
  rows: string[][];
  /** The column of each of `ROLES`. */
  places: (number | null)[];
}

export interface Overview {
  kind: "pomdp" | "log" | "model" | "experiment" | "results";
  fault: Fault | null;
  textBytes: number;
  opening: string;
  preview: Preview | null;
  labels: DomainFacts["labels"] | null;
  states: number | null;
  steps: number | null;
  trainingSteps: number | null;
  episodes: number | null;
  note: string | null;
  precedent: object | null;
  dimension: number | null;
  coreTests: string[];
  settings: Pairs;
}

export type Scoring = { bits: number; notes: string[]; table: string; fault?: undefined } | { fault: Fault };

/** A world or a log inside an experiment file or a lesson. */
export interface EnclosedFile {
  name: string;
  reading: Reading;
  text: string;
}

export interface ExperimentFile {
  link: string;
  files: EnclosedFile[];
}

/** What a worker needs to read a file. */
export interface Readable {
  name: string;
  content: Blob;
  reading: Reading;
}
