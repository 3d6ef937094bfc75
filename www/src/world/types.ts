// The shapes of `psr_core::experiment::explore`.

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
