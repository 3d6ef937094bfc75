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

/** Builds `psr` as a user would. */
export function commandLine() {
  run("cargo", ["build", "--release", "--quiet"]);
  const program = join(targetFolder, "release", executable("psr"));
  /** @param {string[]} args */
  const output = (...args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe" });
  return {
    output,
    /** @param {string[]} args A link, and any flags. */
    rows: (...args) => rowsOf(output("run", "--workers", "1", ...args)),
  };
}
