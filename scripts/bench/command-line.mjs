import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { targetFolder } from "../lib/build.mjs";
import { executable, run } from "../lib/commands.mjs";
import { rowsOf } from "./figures.mjs";

export const scratchFolder = join(targetFolder, "bench");

/**
 * Saves a generated input, and gives its path.
 * @param {string} name
 * @param {string} content
 */
export function scratchFile(name, content) {
  mkdirSync(scratchFolder, { recursive: true });
  writeFileSync(join(scratchFolder, name), content);
  return join(scratchFolder, name);
}

/** For a peer in Python, on one thread. */
export function peerEnvironment() {
  // Forcing a kernel on OpenBLAS would slow the peers down.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...inherited } = process.env;
  return { ...inherited, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
}

/** Builds `psr` as a user would. */
export function commandLine() {
  run("cargo", ["build", "--release", "--quiet"]);
  const program = join(targetFolder, "release", executable("psr"));
  /** @param {string[]} args */
  const output = (...args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe" });
  return {
    program,
    output,
    /** @param {string[]} args A link, and any flags. */
    rows: (...args) => rowsOf(output("run", "--workers", "1", ...args)),
  };
}
