// The Python package, as a wheel, beside hmmlearn and beside psr.
import { join } from "node:path";
import { outputOf, root, run, stop } from "../lib/commands.mjs";
import { buildWheel, pythonWith, testRequirements } from "../lib/python.mjs";
import { peerEnvironment, scratchFolder } from "./command-line.mjs";
import { printHeadings, printRow } from "./figures.mjs";

/** @param {{ psr: import("./figures.mjs").Psr }} tools */
export async function python({ psr }) {
  const needed = testRequirements().filter((line) => /^(hmmlearn|numpy|pandas|tqdm)==/.test(line));
  const [interpreter, wheel] = [pythonWith("bench", needed), buildWheel(join(scratchFolder, "wheel"))];
  run(interpreter, ["-m", "pip", "install", "--quiet", "--force-reinstall", "--no-deps", wheel]);
  /** @type {(part: string) => [string, number, number][]} */
  const measured = (part) =>
    JSON.parse(
      outputOf(interpreter, [join(root, "scripts", "bench", "package.py"), part, psr.program], {
        cwd: scratchFolder,
        env: peerEnvironment(),
        stdio: ["ignore", "pipe", "inherit"],
      }) ?? stop("The benchmark failed."),
    );

  printHeadings("Work", "Python, CPU s", "hmmlearn", "Times as fast");
  for (const [work, ours, theirs] of measured("hmmlearn")) printRow(work, ours, theirs, theirs / ours);
  console.log();
  printHeadings("Work", "Python, CPU s", "psr", "Python over psr");
  for (const [work, ours, theirs] of measured("command")) printRow(work, ours, theirs, ours / theirs);
}
