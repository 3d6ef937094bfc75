// The shapes of the JSON that crosses from the wasm module. Rust's structures of the same names define them.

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
