import { join, resolve } from "node:path";
import { root, run, runTool, whenChanged } from "./commands.mjs";
import { ensurePackages, ensureWasmBindgen, WASM_TARGET, wasmEnvironment } from "./setup.mjs";

export const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
const bindingsFolder = join(root, "www", "wasm");

/**
 * Compiles the engine, and writes its module and bindings for the page.
 * @param {boolean} quick
 */
function buildWasm(quick) {
  const env = wasmEnvironment();
  const bindgen = ensureWasmBindgen();
  run("cargo", ["build", "-p", "psr-wasm", "--target", WASM_TARGET, "--profile", quick ? "dev" : "wasm"], { env });

  const compiled = join(targetFolder, WASM_TARGET, quick ? "debug" : "wasm", "psr_wasm.wasm");
  const module = join(bindingsFolder, "psr_wasm_bg.wasm");
  whenChanged(compiled, join(bindingsFolder, ".built-from"), () => {
    run(bindgen, [compiled, "--target", "web", "--omit-default-module-path", "--out-dir", bindingsFolder]);
    if (quick) return;
    // Browsers optimise whole functions, so those that were kept apart must not be inlined again.
    const keepApart = "--one-caller-inline-max-function-size=40";
    runTool("binaryen", "wasm-opt", [module, "-O2", keepApart, "--strip-debug", "--strip-producers", "-o", module]);
  });
}

/** Writes the site and the single file to dist/. A quick build skips link-time optimisation and wasm-opt. */
export function build({ quick = false } = {}) {
  ensurePackages();
  buildWasm(quick);
  runTool("vite", "vite", ["build", "--logLevel", "warn"]);
  runTool("vite", "vite", ["build", "--logLevel", "warn", "--mode", "single-file"]);
}
