import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { attempt, findOnPath, isWindows, outputOf, root, runNpm, stop, whenChanged } from "./commands.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

const userCache = process.env.XDG_CACHE_HOME ?? process.env.LOCALAPPDATA ?? join(homedir(), ".cache");
const toolFolder = join(userCache, "psr-playground");

/** The versions that Vite and Rolldown declare. On any other, npm silently leaves out Rolldown's compiled part. */
function checkNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if ((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22) return;
  stop(`Node ${process.versions.node} cannot build this. Install Node 22.12 or later (or 20.19): https://nodejs.org`);
}

/** Installs the npm packages, unless that was last done from this lock file, by this Node, on this kind of machine. */
export function ensurePackages() {
  checkNode();
  const inputs = [readFileSync(join(root, "package-lock.json")), process.versions.node, process.platform, process.arch];
  whenChanged(inputs.join("\n"), join(root, "node_modules", ".installed-from"), () =>
    // The flags undo what a surrounding `npm install --global` or `--omit=dev` passes down.
    runNpm(["ci", "--ignore-scripts", "--include=dev", "--global=false", "--dry-run=false", `--prefix=${root}`]),
  );
}

/** @param {NodeJS.ProcessEnv} env */
function hasWasmTarget(env) {
  const libraries = outputOf("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], { env });
  return libraries !== undefined && existsSync(libraries);
}

/** The environment of a Rust toolchain that can build wasm: the user's own where possible. */
export function wasmEnvironment() {
  if (!findOnPath("cargo")) stop("Install Rust: https://rustup.rs");
  if (hasWasmTarget(process.env)) return process.env;

  const prefix = join(toolFolder, `rust-${CONDA_RUST}`);
  const programs = isWindows ? join(prefix, "Library", "bin") : join(prefix, "bin");
  const conda = { ...process.env, PATH: `${programs}${delimiter}${process.env.PATH}` };
  if (hasWasmTarget(conda)) return conda;

  if (attempt("rustup", ["target", "add", WASM_TARGET]) && hasWasmTarget(process.env)) return process.env;
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
  if (attempt("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...packages])) return conda;
  return stop(`Install Rust's wasm target: rustup target add ${WASM_TARGET}`);
}
