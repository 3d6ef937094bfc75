// Everything that the page can ask of a worker. This file runs in the worker; `EngineWorker.call` takes its types.
import * as wasm from "../../wasm/psr_wasm";
import { readResultsTable } from "./resultsTable";
import type {
  Catalogue,
  Cloud,
  Comparison,
  DomainFacts,
  ExperimentFile,
  Graph,
  Moment,
  OfflineError,
  Outline,
  Overview,
  Panel,
  Performance,
  PlanningReport,
  Point,
  Question,
  Readable,
  References,
  Reply,
  Report,
  Row,
  Scoring,
  Spread,
  TestMenu,
  Verdict,
} from "./types";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

/** The engine reads the bytes only when it needs them, and only if their size is allowed. */
const contentOf = (blob: Blob) => ({ size: blob.size, bytes: () => bytesOf(blob) });

const readable = ({ content, reading }: Readable) => [contentOf(content), JSON.stringify(reading)] as const;

let theEngine: wasm.Engine | undefined;
let theJob: wasm.Trial | wasm.Planning | wasm.Fit | undefined;
let theExplorer: wasm.Explorer | undefined;
let opened: { key: string; model: wasm.SavedModel } | undefined;

function engine(): wasm.Engine {
  theEngine ??= new wasm.Engine();
  return theEngine;
}

function noSuchJob(): never {
  throw new Error("This worker has no such job.");
}

// A worker has one job at a time. It stays, to be questioned, until the worker is released.
const trial = () => (theJob instanceof wasm.Trial ? theJob : noSuchJob());
const planning = () => (theJob instanceof wasm.Planning ? theJob : noSuchJob());
const fit = () => (theJob instanceof wasm.Fit ? theJob : noSuchJob());

function explorer(): wasm.Explorer {
  theExplorer ??= new wasm.Explorer(trial());
  return theExplorer;
}

function endJob(): void {
  theExplorer?.free();
  theJob?.free();
  [theExplorer, theJob] = [undefined, undefined];
}

function startJob(make: () => typeof theJob): void {
  endJob();
  theJob = make();
}

/** Reading a large model takes longer than a question to it, so the latest stays open. */
function savedModel(key: string, content: Blob): wasm.SavedModel {
  if (opened?.key === key) return opened.model;
  const model = new wasm.SavedModel(contentOf(content));
  opened?.model.free();
  opened = { key, model };
  return model;
}

const summarise = (rows: Row[]): Point[] => JSON.parse(engine().summarise(JSON.stringify(rows)));
const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

const readLink = (text: string): Outline => JSON.parse(engine().readLink(text, freshSeed()));

export const methods = {
  catalogue: (): Catalogue => ({ ...JSON.parse(engine().catalogue()), defaults: readLink("#seed=1").settings }),
  readLink,
  domainFacts: (name: string): DomainFacts => JSON.parse(engine().domainFacts(name)),
  dimension: (name: string) => engine().dimension(name),
  summarise,
  summariseTable: async (file: Blob) => summarise(await readResultsTable(file)),
  resultsCsv: (link: string, rows: Row[]) => engine().resultsCsv(link, JSON.stringify(rows)),

  startTrial: (link: string, job: number) => startJob(() => engine().startTrial(link, job)),
  endJob,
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

  startPlanning: (link: string, job: number) => startJob(() => engine().startPlanning(link, job)),
  advancePlanning: (): PlanningReport => JSON.parse(planning().advance()),
  planningReferences: (): References => JSON.parse(planning().references()),
  perform: (): Performance | null => JSON.parse(planning().perform()),
  spread: (trials: Spread[]): Spread => JSON.parse(engine().spread(JSON.stringify(trials))),

  overview: (file: Readable): Overview => JSON.parse(wasm.overview(file.name, ...readable(file))),
  fileText: (content: Blob) => wasm.fileText(contentOf(content)),
  /** The text as a Blob, which the page can hold without copying it. */
  plainFile: (content: Blob) => new Blob([wasm.fileText(contentOf(content))]),
  copyFile: (content: Blob) => new Blob([bytesOf(content)]),
  sameBytes(one: Blob, other: Blob): boolean {
    const [first, second] = [bytesOf(one), bytesOf(other)];
    return first.length === second.length && first.every((byte, index) => byte === second[index]);
  },
  addFile: (file: Readable, packed?: string) => engine().addFile(file.name, ...readable(file), packed),
  removeFile: (name: string) => engine().removeFile(name),
  domainText: (name: string) => engine().domainText(name),
  unpackLinked: (packed: string) => wasm.unpackLinked(packed),
  sampleLog: () => wasm.sampleLog(),
  comparison: (): Comparison | null => JSON.parse(trial().comparison()),

  readExperiment: (content: Blob): ExperimentFile => JSON.parse(wasm.readExperiment(contentOf(content))),
  writeExperiment(link: string, enclosed: Readable[]): Blob {
    const files = enclosed.map(({ name, reading, content }) => ({
      name,
      reading,
      text: wasm.fileText(contentOf(content)),
    }));
    return new Blob([wasm.writeExperiment(JSON.stringify({ link, files } satisfies ExperimentFile))]);
  },

  modelFile: (link: string, precedent: object) =>
    new Blob([engine().modelFile(link, trial(), JSON.stringify(precedent))]),
  fitCheckpoint: (link: string, job: number, steps: number, precedent: object) =>
    startJob(() => engine().fitCheckpoint(link, job, steps, JSON.stringify(precedent))),
  fitWholeLog: (link: string, job: number, log: Readable) =>
    startJob(() => engine().fitWholeLog(link, job, ...readable(log))),
  advanceFit: (milliseconds: number): Report => JSON.parse(fit().advance(milliseconds)),
  fittedModel: () => new Blob([fit().file()]),

  askSaved: (key: string, model: Blob, question: Question): Reply =>
    JSON.parse(savedModel(key, model).ask(JSON.stringify(question))),
  score: (key: string, model: Blob, log: Readable): Scoring =>
    JSON.parse(savedModel(key, model).scoring(...readable(log))),
  predict: (key: string, model: Blob, log: Readable) => new Blob(savedModel(key, model).predict(...readable(log))),
};

export type Methods = typeof methods;
