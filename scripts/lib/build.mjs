import { copyFileSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, run, runTool, whenChanged } from "./commands.mjs";
import { ensurePackages, ensureWasmBindgen, WASM_TARGET, wasmEnvironment } from "./setup.mjs";

export const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
const bindingsFolder = join(root, "www", "wasm");

/**
 * Compiles the engine, and writes its module and bindings to a folder.
 * @param {string} folder
 * @param {string} profile
 * @param {string[]} flags
 */
function compileWasm(folder, profile, flags = []) {
  const env = wasmEnvironment();
  const bindgen = ensureWasmBindgen();
  run("cargo", ["build", "-p", "psr-wasm", "--target", WASM_TARGET, "--profile", profile, ...flags], { env });

  const compiled = join(targetFolder, WASM_TARGET, profile === "dev" ? "debug" : profile, "psr_wasm.wasm");
  const module = join(folder, "psr_wasm_bg.wasm");
  whenChanged(readFileSync(compiled), join(folder, ".built-from"), () => {
    run(bindgen, [compiled, "--target", "web", "--omit-default-module-path", "--out-dir", folder]);
    if (profile === "dev") return;
    // Browsers optimise whole functions, so those that were kept apart must not be inlined again.
    const keepApart = "--one-caller-inline-max-function-size=40";
    runTool("binaryen", "wasm-opt", [module, "-O2", keepApart, "--strip-debug", "--strip-producers", "-o", module]);
  });
  return { module, bindings: readFileSync(join(folder, "psr_wasm.js"), "utf8").split("\n") };
}

/**
 * The page opens with the starter build, and drives it through the bindings of the full one.
 * @param {boolean} quick
 */
function buildWasm(quick) {
  const full = compileWasm(bindingsFolder, quick ? "dev" : "wasm");
  const starter = quick ? full : compileWasm(join(targetFolder, "starter"), "wasm-starter", ["--features=starter"]);
  const stray = starter.bindings.find((line) => !full.bindings.includes(line));
  if (stray) throw new Error(`The starter build needs a binding that the full one lacks: ${stray}`);
  copyFileSync(starter.module, join(bindingsFolder, "starter.wasm"));
}

/** Writes the site and the single file to dist/. A quick build skips link-time optimisation, wasm-opt and the starter. */
export function build({ quick = false } = {}) {
  ensurePackages();
  buildWasm(quick);
  runTool("vite", "vite", ["build", "--logLevel", "warn"]);
  runTool("vite", "vite", ["build", "--logLevel", "warn", "--mode", "single-file"]);
}
