// The learners with nothing to tune, on five real logs.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { scratchFile } from "./command-line.mjs";
import { meanOf, printHeadings, printRow, rowsOf } from "./figures.mjs";
import { referenceFolder } from "./reference.mjs";

const LEARNERS = ["markov", "auto", "recurrent", "blend"];

/**
 * The bits are those of each log's own test part. The page times the whole log, and so trains on as many steps.
 * @type {import("./figures.mjs").Section}
 */
export async function logs({ page, psr }) {
  const folder = referenceFolder();
  if (!folder) return;
  printHeadings("Bits per step (seconds in the page)", ...LEARNERS);
  const model = scratchFile("model.json", "");
  for (const name of ["rat", "bandit", "birdsong", "permits", "careers"]) {
    /** @param {string} part */
    const path = (part) => join(folder, "real", "benchmark", `${name}.${part}.csv.gz`);
    /** @param {string} part */
    const text = (part) => gunzipSync(readFileSync(path(part))).toString();
    const whole = scratchFile(`${name}.csv`, text("train") + text("test").replace(/.*\n/, ""));
    await page.addFile(whole);
    const cells = [];
    for (const learner of LEARNERS) {
      psr.output("fit", path("train"), "--learner", learner, "--seed", "1", "--out", model);
      const scores = rowsOf(psr.output("score", model, path("test")));
      const bits = -meanOf(scores, "log2_probability") / meanOf(scores, "steps");
      const { rows } = await page.run(`#domain=${basename(whole)}&learner=${learner}&trials=1&checkpoints=last`);
      cells.push(`${bits.toFixed(4)} (${meanOf(rows).toPrecision(2)})`);
    }
    printRow(name, ...cells);
  }
}
