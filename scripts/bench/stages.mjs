// What surrounds learning: scoring, sharing data along a sweep, and drawing.
import { basename, join } from "node:path";
import { csvFormat } from "d3-dsv";
import { scratchFile } from "./command-line.mjs";
import { EIGHT_DOMAINS, longest, printHeadings, printRow, sum, timed } from "./figures.mjs";
import { referenceFolder } from "./reference.mjs";

/** @typedef {import("./figures.mjs").Section} Section */

/** @type {Section} */
export async function scorer({ page, psr }) {
  const folder = referenceFolder();
  const log = psr.output("simulate", "--domain", "hallway2", "--steps", "500000");
  const files = [
    scratchFile("hallway-log.csv", log),
    ...(folder ? [join(folder, "pomdp/corpus/milos-aaai97.POMDP")] : []),
  ];
  for (const file of files) await page.addFile(file);
  const learners = ["markov", "em&em.states=12&em.iterations=2"];
  printHeadings("Test run", "Markov: page, ms per model", "psr, all but learning", "12 states: page", "psr");
  for (const domain of ["tiger", "cheese", "hallway2", "pocman", ...files]) {
    const cells = [];
    for (const learner of learners) {
      const link = `#v=3&domain=${basename(domain)}&learner=${learner}&steps=20000&trials=3`;
      const { rows, scoringSeconds } = await page.run(link);
      /** @type {typeof rows} */
      let own = [];
      const seconds = await timed(() => (own = psr.rows(link, "--domain", domain)));
      // An online learner's time is a running total, and a batch learner's is that of one refit.
      const counted = own.filter((row) => learner !== "markov" || row.steps === "20000");
      const learning = sum(counted.map((row) => Number(row.learn_seconds)));
      cells.push((1000 * scoringSeconds) / rows.length, (1000 * (seconds - learning)) / rows.length);
    }
    printRow(basename(domain), ...cells);
  }
}

/** @type {Section} */
export async function sweep({ page }) {
  printHeadings("Four values", "As one sweep, s", "As four runs, s", "Times as fast");
  const sweeps = [
    { link: "domain=cheese&steps=200000&trials=3&learner=tpsr", key: "tpsr.rank", values: [5, 8, 11, 14] },
    { link: "domain=pocman&steps=100000&trials=1&learner=mcts", key: "mcts.tests", values: [10, 20, 30, 40] },
  ];
  for (const { link, key, values } of sweeps) {
    /** @param {string} setting */
    const seconds = async (setting) => (await page.run(`#v=3&${link}&checkpoints=last&${setting}`)).seconds;
    const together = await seconds(`sweep=${key}:${values}`);
    let apart = 0;
    for (const value of values) apart += await seconds(`${key}=${value}`);
    printRow(`${key} on ${link.match(/domain=(\w+)/)?.[1]}`, together, apart, apart / together);
  }
}

/**
 * A results table whose errors fall with the steps, at random.
 * @param {{ domains: string[], learners: number, trials: number }} size
 */
function madeUpResults({ domains, learners, trials }) {
  const checkpoints = [1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 2e5, 5e5, 1e6];
  /** @param {number} length */
  const counting = (length) => Array.from({ length }, (_, index) => index + 1);
  return domains.flatMap((domain) =>
    counting(learners).flatMap((learner) =>
      counting(trials).flatMap((trial) =>
        checkpoints.map((steps) => {
          const offline_mse = (learner * (1 + Math.random())) / steps;
          return { domain, learner: `cg~${learner}`, sweep_value: "", trial, steps, offline_mse };
        }),
      ),
    ),
  );
}

/** @type {Section} */
export async function charts({ page }) {
  printHeadings("A results table", "Rows", "Open until drawn, s", "Longest main-thread task, ms");
  const sizes = [
    { domains: ["tiger"], learners: 2, trials: 10 },
    { domains: EIGHT_DOMAINS, learners: 13, trials: 100 },
  ];
  for (const size of sizes) {
    const rows = madeUpResults(size);
    await page.choose(scratchFile("results.csv", csvFormat(rows)));
    await page.until("watch.firstCurve");
    const { firstCurve = Number.NaN, acted = 0, longTasks } = await page.watched();
    const lines = `${size.domains.length} × ${size.learners} lines`;
    printRow(lines, String(rows.length), (firstCurve - acted) / 1000, longest(longTasks));
  }
}
