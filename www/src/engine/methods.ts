// Everything that the page can ask of a worker. This file runs in the worker; `EngineWorker.call` takes its types.
import { Engine, Explorer, type Planning, type Trial } from "../../wasm/psr_wasm";
import { fileMethods } from "../data/methods";
import type { Graph, Panel, TestMenu, Verdict } from "../inside/types";
import type { Performance, PlanningReport, References } from "../plan/types";
import type { Cloud, Moment, Question, Reply } from "../world/types";
import { readResultsTable } from "./resultsTable";
import type { Catalogue, DomainFacts, OfflineError, Outline, Point, Report, Row, Spread } from "./types";

let theEngine: Engine | undefined;
let theTrial: Trial | undefined;
let thePlanning: Planning | undefined;
let theExplorer: Explorer | undefined;

function engine(): Engine {
  theEngine ??= new Engine();
  return theEngine;
}

/** The trial that this worker is running. On the focus trial's worker it lives until the settings change. */
function trial(): Trial {
  if (!theTrial) throw new Error("No trial is running on this worker.");
  return theTrial;
}

function explorer(): Explorer {
  theExplorer ??= new Explorer(trial());
  return theExplorer;
}

function planning(): Planning {
  if (!thePlanning) throw new Error("No plan is being made on this worker.");
  return thePlanning;
}

function endTrial(): void {
  thePlanning?.free();
  thePlanning = undefined;
  theExplorer?.free();
  theExplorer = undefined;
  theTrial?.free();
  theTrial = undefined;
}

const summarise = (rows: Row[]): Point[] => JSON.parse(engine().summarise(JSON.stringify(rows)));
const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

const readLink = (text: string): Outline => JSON.parse(engine().readLink(text, freshSeed()));

export const methods = {
  ...fileMethods(engine, trial),
  catalogue: (): Catalogue => ({ ...JSON.parse(engine().catalogue()), defaults: readLink("#seed=1").settings }),
  readLink,
  domainFacts: (name: string): DomainFacts => JSON.parse(engine().domainFacts(name)),
  dimension: (name: string) => engine().dimension(name),
  summarise,
  summariseTable: async (file: Blob) => summarise(await readResultsTable(file)),
  resultsCsv: (link: string, rows: Row[]) => engine().resultsCsv(link, JSON.stringify(rows)),

  startTrial(link: string, jobIndex: number): void {
    endTrial();
    theTrial = engine().startTrial(link, jobIndex);
  },
  endTrial,
  advance: (milliseconds: number): Report => JSON.parse(trial().advance(milliseconds)),
  step: (count: number): Report => JSON.parse(trial().step(count)),
  interimError: (): OfflineError | null => JSON.parse(trial().interimError()),

  snapshot: (): Panel[] => JSON.parse(trial().snapshot()),
  cloud: (): Cloud | null => JSON.parse(trial().cloud()),
  askTrial: (question: Question): Reply => JSON.parse(trial().ask(JSON.stringify(question))),
  testMenu: (samples: number): TestMenu | null => JSON.parse(trial().testMenu(samples)),
  judgeTests: (tests: number[]): Verdict => JSON.parse(trial().judgeTests(Uint32Array.from(tests))),
  stateGraph: (name: string): Graph | null => JSON.parse(engine().stateGraph(name)),
  /** Both give predictions for the action `about`. */
  followModel(about: number): Moment {
    explorer().follow(trial());
    return JSON.parse(explorer().moment(about));
  },
  walk(action: number | undefined, about: number): Moment {
    explorer().act(action);
    return JSON.parse(explorer().moment(about));
  },

  startPlanning(link: string, jobIndex: number): void {
    endTrial();
    thePlanning = engine().startPlanning(link, jobIndex);
  },
  advancePlanning: (): PlanningReport => JSON.parse(planning().advance()),
  planningReferences: (): References => JSON.parse(planning().references()),
  perform: (): Performance | null => JSON.parse(planning().perform()),
  spread: (trials: Spread[]): Spread => JSON.parse(engine().spread(JSON.stringify(trials))),
};

export type Methods = typeof methods;
