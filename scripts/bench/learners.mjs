// Every learner, the scorer and the planner, through the page and the command line.
import { basename, join } from "node:path";
import { scratchFile } from "./command-line.mjs";
import { meanOf, printHeadings, printRow, sum, timed } from "./figures.mjs";
import { referenceFolder } from "./reference.mjs";

/** @typedef {import("./figures.mjs").Section} Section */

/** The browser optimises a function only once it has run for a while, so the first trial and the last are told apart. */
const TRIALS = 5;
const LATE_TRIALS = 2;

/** @param {import("./figures.mjs").Psr} psr */
const everyLearner = (psr) => [...psr.output("settings").matchAll(/^### `(.+)`/gm)].map(([, name]) => String(name));

/** @type {Section} */
export async function learners({ page, psr }) {
  const [log, folder] = [
    psr.output("simulate", "--domain", "shuttle", "--steps", "250000", "--episode-length", "50"),
    referenceFolder(),
  ];
  const inputs = [
    { domain: "cheese", settings: "steps=20000&episode_length=50" },
    { domain: scratchFile("shuttle-log.csv", log), settings: "steps=200000" },
    ...(folder
      ? [
          {
            domain: join(folder, "pomdp/corpus/milos-aaai97.POMDP"),
            settings: "steps=50000&episode_length=50",
          },
        ]
      : []),
  ];
  for (const { domain } of inputs.slice(1)) await page.addFile(domain);
  printHeadings(
    "Learner",
    ...inputs.flatMap(({ domain }) => [`${basename(domain)}: page, s`, "Page / psr", "First trial"]),
  );
  for (const learner of everyLearner(psr)) {
    const cells = [];
    for (const { domain, settings } of inputs) {
      const link = `#v=3&domain=${basename(domain)}&learner=${learner}&${settings}&trials=${TRIALS}&checkpoints=last`;
      // It must be given the true core tests, which a log does not have.
      if (learner === "myopic" && domain.endsWith(".csv")) {
        cells.push("", "", "");
        continue;
      }
      const [inPage, native] = [(await page.run(link)).rows, psr.rows(link, "--domain", domain)];
      /** @param {number[]} span */
      const ratio = (...span) => meanOf(inPage.slice(...span)) / meanOf(native.slice(...span));
      cells.push(meanOf(inPage.slice(-LATE_TRIALS)), ratio(-LATE_TRIALS), ratio(0, 1));
    }
    printRow(learner, ...cells);
  }
}

/** @type {Section} */
export async function pocman({ page }) {
  printHeadings("PocMan, 200,000 steps", "Learning, s", "With scoring, s", "Worker's memory, MB", "Bits");
  const sized = ["mcts&mcts.tests=100", "mcts-plus&mcts-plus.tests=100", "tpsr&tpsr.rank=100", "cpsr&cpsr.rank=20"];
  for (const learner of [...sized, "mcts", "mcts-plus", "tpsr", "cpsr", "auto", "markov", "recurrent"]) {
    const { rows, seconds, megabytes } = await page.run(
      `#v=3&domain=pocman&steps=200000&trials=1&checkpoints=last&learner=${learner}`,
    );
    printRow(learner.replace(/&.*\./, ", "), meanOf(rows), seconds, megabytes, meanOf(rows, "bits"));
  }
}

/** @type {Section} */
export async function scaling({ page, psr }) {
  printHeadings("Shuttle, from 100,000 steps to 1,000,000", "Time, s", "Grows by", "Memory, MB", "Grows by");
  for (const learner of everyLearner(psr)) {
    /** @param {number} steps */
    const run = (steps) =>
      page.run(`#v=3&domain=shuttle&learner=${learner}&steps=${steps}&episode_length=50&trials=1&checkpoints=last`);
    const [few, many] = [await run(100_000), await run(1_000_000)];
    printRow(
      learner,
      meanOf(many.rows),
      meanOf(many.rows) / meanOf(few.rows),
      many.megabytes,
      many.megabytes / few.megabytes,
    );
  }
}

/** @type {Section} */
export async function endurance({ page }) {
  printHeadings("Shuttle, from 1,000,000 steps to 10,000,000", "Offline error grows by", "Time", "Memory");
  for (const learner of ["cg", "cg-plus", "stream"]) {
    /** @param {number} steps */
    const run = (steps) => page.run(`#v=3&domain=shuttle&learner=${learner}&steps=${steps}&trials=1&checkpoints=last`);
    const [few, many] = [await run(1e6), await run(1e7)];
    const growth = ["offline_mse", "learn_seconds"].map(
      (column) => meanOf(many.rows, column) / meanOf(few.rows, column),
    );
    printRow(learner, ...growth, many.megabytes / few.megabytes);
  }
}

/** @type {Section} */
export async function planner({ page, psr }) {
  printHeadings(
    "Planning in the true model, with 300 test episodes",
    "In a worker, s",
    "Learning with auto too, s",
    "psr plan, both, s",
  );
  for (const domain of ["tiger", "paint", "shuttle", "maze-4x3", "cheese"]) {
    const link = `#v=3&domain=${domain}&learner=auto&trials=1&checkpoints=last&plan.episodes=300`;
    await (await page.open(link)).getByText("All plans are made.").waitFor();
    const { calls } = await page.watched();
    /** @param {string} method */
    const seconds = (method) => sum(calls.filter((call) => call.method === method).map((call) => call.seconds));
    printRow(
      domain,
      seconds("referenceReturns"),
      seconds("advancePlanning"),
      await timed(() => psr.output("plan", link)),
    );
  }
}
