// Runs the user's code in QuickJS, an interpreter inside WebAssembly. The code has no way out of it but the two
// functions that `fit` hands to the harness. `crate/wasm/src/script.rs` is the caller.
import "./disposeSymbol";
import { type JSValueHandle, QuickJS } from "quickjs-wasi";
import { svd } from "../../../wasm/psr_wasm";
import type { CodeNotice } from "../serve";
import harnessSource from "./harness.js?raw";
import helpersSource from "./helpers.js?raw";
import { TIME_LIMIT_ADVICE } from "./timeLimit";

const MEMORY_MB = 500;
const FILE_NAME = "your-code.js";
const LINE_IN_STACK = /your-code\.js:(\d+)/;
/** People write this from habit, though the code is no module. */
const EXPORT = /^export +(default +)?(?=class +\w|const|function)/gm;
const CLASS_NAMES = /\bclass\s+([\p{ID_Start}$_][\p{ID_Continue}$]*)/gu;

interface Instance {
  vm: QuickJS;
  harness: JSValueHandle;
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Uint16Array) => new Uint8Array(buffer, byteOffset, byteLength);

function causeOf({ name, message }: Error, seconds: number): string {
  if (message === "interrupted") return stoppedAfter(seconds);
  if (message === "out of memory") return `It needed over ${MEMORY_MB} MB of memory, and was stopped.`;
  if (/call stack|too much recursion/i.test(message))
    return "Its functions call each other too deeply, or without end.";
  if (name === "SyntaxError") return `${name}: ${message}. Look here and just before for a missing bracket or quote.`;
  return name && name !== "Error" ? `${name}: ${message}` : message;
}

const stoppedAfter = (seconds: number) =>
  `It was still running after ${Number(seconds.toPrecision(3))} s, and was stopped.${TIME_LIMIT_ADVICE}`;

/** Each fit has an interpreter of its own, so no test step that it is shown can reach a later fit. */
export class Host {
  /** Making one cannot be awaited in the middle of a trial. */
  private spare?: QuickJS;
  private readonly instances = new Map<number, Instance>();
  private fitCount = 0;
  private deadline = 0;

  constructor(
    private readonly interpreter: WebAssembly.Module,
    private readonly tell: (notice: CodeNotice) => void,
  ) {}

  async makeSpare(): Promise<void> {
    this.spare ??= await QuickJS.create({
      wasm: this.interpreter,
      memoryLimit: MEMORY_MB * 1e6,
      timezoneOffset: 0,
      interruptHandler: () => performance.now() > this.deadline,
    });
  }

  fit(source: string, setup: Uint32Array, calls: Uint16Array, seconds: number): number {
    return this.within(seconds, () => {
      const vm = this.spare;
      if (!vm) throw new Error("No interpreter is ready.");
      this.spare = undefined;
      const run = (text: string, ...args: JSValueHandle[]) =>
        vm.callFunction(vm.evalCode(text, "playground"), vm.undefined, ...args);
      const [actions, observations, seed, steps = 0] = setup;
      let place = 0;
      const print = vm.newFunction("print", (text) => {
        this.tell({ printed: { text: String(text), steps, place: place++ } });
        return vm.undefined;
      });
      const decompose = vm.newFunction("decompose", (rows, columns, entries) =>
        vm.hostToHandle(svd(rows.toNumber(), columns.toNumber(), new Float64Array(entries.toArrayBuffer()))),
      );
      run(helpersSource, decompose);
      const harness = run(
        harnessSource,
        print,
        ...[actions, observations, seed].map((number) => vm.hostToHandle(number)),
      );
      vm.evalCode(source.replace(EXPORT, ""), FILE_NAME);
      const names = Array.from(source.matchAll(CLASS_NAMES), ([, name]) => name);
      // A word after `class` in a comment may be anything, even a keyword.
      const classes = names.flatMap((name) => {
        try {
          return vm.evalCode(`(${name})`, "playground");
        } catch {
          return [];
        }
      });
      const data = vm.newArrayBuffer(bytesOf(calls));
      vm.callFunction(harness.getProp("fit"), vm.undefined, data, vm.newNumber(calls.length), ...classes);
      data.dispose();
      this.instances.set(++this.fitCount, { vm, harness });
      return this.fitCount;
    });
  }

  call(instance: number, calls: Uint16Array, seconds: number): Float64Array {
    return this.within(seconds, () => {
      const { vm, harness } = this.instances.get(instance) ?? {};
      if (!vm || !harness) throw new Error("The learner is gone.");
      return vm.withScope(() => {
        const args = [vm.newArrayBuffer(bytesOf(calls)), vm.newNumber(calls.length)];
        return new Float64Array(vm.callFunction(harness.getProp("call"), vm.undefined, ...args).toArrayBuffer());
      });
    });
  }

  forget(instance: number): void {
    this.instances.delete(instance);
  }

  /** The interpreter looks at the clock only between its own instructions, so the page keeps watch too. */
  private within<Result>(seconds: number, work: () => Result): Result {
    this.deadline = performance.now() + 1000 * seconds;
    this.tell({ seconds, otherwise: stoppedAfter(seconds) });
    try {
      return work();
    } catch (thrown) {
      const error = thrown as Error;
      const line = Number(LINE_IN_STACK.exec(error.stack ?? "")?.[1]) || undefined;
      throw { message: causeOf(error, seconds).slice(0, 1000), line };
    }
  }
}
