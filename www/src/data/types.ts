// The shapes of the JSON about users' files. Rust's structures of the same names define them.
import type { DomainFacts, Pairs } from "../engine/types";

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

/** A file as the browser keeps it. Later releases must open this shape. */
export interface StoredFile extends Readable {
  version: 1;
  kind: Overview["kind"];
  /** False until the user has settled whatever kept it from being read. */
  usable: boolean;
  /** The form in which a small domain travels inside a link. */
  packed?: string;
  /** Edits that do not read as a domain yet. */
  draft?: string;
  /** Choices with which a log does not read yet. */
  draftReading?: Reading;
  /** New with each write, so that a tab can tell that another has written. The oldest records have none. */
  revision?: number;
}

/** A file as a tab holds it. */
export interface UserFile extends StoredFile {
  /** Stays the same when the file is changed or renamed. It is not stored. */
  id: number;
}
