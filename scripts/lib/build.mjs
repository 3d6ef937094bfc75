import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { executable, launch, root, run, runTool, stop, whenChanged } from "./commands.mjs";
import { ensurePackages, WASM_TARGET, wasmEnvironment } from "./setup.mjs";

export const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
const bindingsFolder = join(root, "www", "wasm");

/**
 * Compiles the engine, writes its module and bindings for the page, and resolves to whether it compiled.
 * A quick build skips link-time optimisation, and keeps the names of functions for stack traces.
 * @param {{ quick: boolean }} options
 */
export async function buildEngine({ quick }) {
  const env = wasmEnvironment();
  const engine = ["build", "-p", "psr-engine", "--target", WASM_TARGET, "--profile", quick ? "dev" : "wasm"];
  const tool = ["build", "-p", "psr-bindgen", "--profile", "bindgen", "--quiet"];
  // The engine's last crates and its link-time optimisation use one core, so the tool takes what they leave idle.
  const compiled = await Promise.all([
    launch("cargo", engine, { env }),
    launch("cargo", tool, { env, lowPriority: true }),
  ]);
  if (compiled.includes(false)) return false;

  const module = join(targetFolder, WASM_TARGET, quick ? "debug" : "wasm", "psr_engine.wasm");
  const bindgen = join(targetFolder, "bindgen", executable("psr-bindgen"));
  const inputs = Buffer.concat([readFileSync(module), readFileSync(bindgen)]);
  const flags = quick ? ["--keep-names"] : [];
  whenChanged(inputs, join(bindingsFolder, ".built-from"), () => run(bindgen, [module, bindingsFolder, ...flags]));
  return true;
}

/**
 * Makes all that Vite needs: the npm packages are installed while the engine compiles.
 * @param {{ quick: boolean }} options
 */
export async function prepareForVite(options) {
  const engineBuilt = buildEngine(options);
  ensurePackages();
  if (!(await engineBuilt)) stop("Failed: cargo build");
}

/** Writes the site and the single file to dist/. */
export async function build({ quick = false } = {}) {
  await prepareForVite({ quick });
  runTool("vite", "vite", ["build", "--logLevel", "warn"]);
  runTool("vite", "vite", ["build", "--logLevel", "warn", "--mode", "single-file"]);
}
