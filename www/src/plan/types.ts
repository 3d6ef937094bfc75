// The shapes of the JSON that planning sends from the wasm module.
import type { Spread } from "../engine/types";
import type { Scene } from "../world/types";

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
