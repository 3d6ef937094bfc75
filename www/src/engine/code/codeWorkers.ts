import interpreterUrl from "quickjs-wasi/quickjs.wasm?url";
import type { WorkerKind } from "../EngineWorker";
import { compiler, engineModule } from "../module";
import CodeWorker from "./worker?worker&inline";

const interpreterModule = compiler(interpreterUrl, "The interpreter of your code");

export const codeWorkers: WorkerKind = {
  spawn: () => new CodeWorker(),
  modules: () => Promise.all([engineModule(), interpreterModule()]),
};
