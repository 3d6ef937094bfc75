// The worker's methods for users' files.
import * as wasm from "../../wasm/psr_wasm";
import type { Comparison, Report } from "../engine/types";
import type { Question, Reply } from "../world/types";
import type { ExperimentFile, Overview, Readable, Scoring } from "./types";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

/** The engine reads the bytes only when it needs them, and only if their size is allowed. */
const contentOf = (blob: Blob) => ({ size: blob.size, bytes: () => bytesOf(blob) });

const readable = ({ content, reading }: Readable) => [contentOf(content), JSON.stringify(reading)] as const;

export function fileMethods(engine: () => wasm.Engine, trial: () => wasm.Trial) {
  let fit: wasm.Fit | undefined;
  let opened: { key: string; model: wasm.SavedModel } | undefined;

  /** Reading a large model takes longer than a question to it, so the latest stays open. */
  function savedModel(key: string, content: Blob): wasm.SavedModel {
    if (opened?.key === key) return opened.model;
    const model = new wasm.SavedModel(contentOf(content));
    opened?.model.free();
    opened = { key, model };
    return model;
  }

  function startFit(started: wasm.Fit): void {
    fit?.free();
    fit = started;
  }

  return {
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
      startFit(engine().fitCheckpoint(link, job, steps, JSON.stringify(precedent))),
    fitWholeLog: (link: string, job: number, log: Readable) =>
      startFit(engine().fitWholeLog(link, job, ...readable(log))),
    /** Gives the model's file with the last report. */
    advanceFit(milliseconds: number): { report: Report; model?: Blob } {
      if (!fit) throw new Error("No model is being fitted on this worker.");
      const report: Report = JSON.parse(fit.advance(milliseconds));
      if (!report.finished) return { report };
      const model = new Blob([fit.file()]);
      fit.free();
      fit = undefined;
      return { report, model };
    },

    askSaved: (key: string, model: Blob, question: Question): Reply =>
      JSON.parse(savedModel(key, model).ask(JSON.stringify(question))),
    score: (key: string, model: Blob, log: Readable): Scoring =>
      JSON.parse(savedModel(key, model).scoring(...readable(log))),
    predict: (key: string, model: Blob, log: Readable) => new Blob(savedModel(key, model).predict(...readable(log))),
  };
}
