import { Bridge } from "./Bridge";
import { FloatReset } from "./FloatReset";
import { Cheese, FourByThree, Hallway, TMaze } from "./mazes";
import { Network } from "./Network";
import { OwnDomain } from "./OwnDomain";
import { Paint } from "./Paint";
import { PocMan } from "./PocMan";
import { Shuttle } from "./Shuttle";
import type { Drawing } from "./shapes";
import { Tiger } from "./Tiger";

const DRAWINGS = new Map<string, Drawing>([
  ["float-reset", FloatReset],
  ["tiger", Tiger],
  ["paint", Paint],
  ["shuttle", Shuttle],
  ["maze-4x3", FourByThree],
  ["cheese", Cheese],
  ["bridge", Bridge],
  ["network", Network],
  ["hallway2", Hallway],
  ["pocman", PocMan],
  ["t-maze", TMaze],
]);

export const drawingOf = (domain: string): Drawing => DRAWINGS.get(domain) ?? OwnDomain;
