// How soon the page answers, and how it takes large files.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { siteFolder } from "../lib/serve.mjs";
import { scratchFile } from "./command-line.mjs";
import { longest, median, printHeadings, printRow, sum, timed } from "./figures.mjs";
import { referenceFolder } from "./reference.mjs";

/** @typedef {import("./figures.mjs").Section} Section */

const BUSY = "#v=3&domain=cheese&learner=cg,mcts,markov&steps=200000&trials=4";

/**
 * @template Result
 * @param {number} count
 * @param {() => Promise<Result>} work
 */
async function repeated(count, work) {
  const results = [];
  while (results.length < count) results.push(await work());
  return results;
}

/** @type {Section} */
export async function opening({ page }) {
  printHeadings("The default run, two workers", "Median of 5");
  const visits = await repeated(5, async () => {
    await page.open("", 2, { firstVisit: true });
    await page.until("watch.statuses.Finished");
    return page.watched();
  });
  printRow("At 10 Mbit/s: controls on screen, s", median(visits.map((visit) => visit.controls ?? Number.NaN)) / 1000);
  printRow("At 10 Mbit/s: first curve, s", median(visits.map((visit) => visit.firstCurve ?? Number.NaN)) / 1000);
  printRow("Longest main-thread task of all five, ms", longest(visits.flatMap((visit) => visit.longTasks)));
  const runs = await repeated(5, () => page.run("", 2));
  printRow("From loopback: first curve, s", median(runs.map((run) => run.firstCurve ?? Number.NaN)) / 1000);
  printRow("From loopback: finished, s", median(runs.map((run) => run.statuses.Finished ?? Number.NaN)) / 1000);
  await page.open("#v=3&learner=cg,stream,markov&paused=1", 2);
  await page.until("watch.calls.some((call) => call.method === 'walk')");
  const beforeAnyRun = await page.mainThreadTime();
  const parts = runs.map(({ rows, calls, scoringSeconds, mainThreadSeconds }) => {
    const learning = sum(rows.filter((row) => row.steps === "100000").map((row) => Number(row.learn_seconds)));
    const slices = calls.filter((call) => call.method === "advance");
    const working = sum(slices.map((call) => call.seconds));
    return {
      Learning: learning,
      Scoring: scoringSeconds,
      "Simulation, online prediction and messages": working - learning - scoringSeconds,
      "Drawing: the main thread, less opening the page": mainThreadSeconds - beforeAnyRun,
    };
  });
  const medians = Object.keys(parts[0] ?? {}).map((name, index) => ({
    name,
    seconds: median(parts.map((part) => Object.values(part)[index] ?? Number.NaN)),
  }));
  const whole = sum(medians.map(({ seconds }) => seconds));
  for (const { name, seconds } of medians) {
    printRow(name, `${seconds.toPrecision(2)} s, ${Math.round((100 * seconds) / whole)}%`);
  }

  const tab = await page.open("", 2);
  await tab.getByRole("status").getByText("Finished").waitFor();
  const addresses = await tab.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
  const files = new Set([
    "index.html",
    ...addresses.filter((address) => address.startsWith("http")).map((address) => new URL(address).pathname),
  ]);
  printRow(
    "Everything loaded by then, KB gzipped",
    sum([...files].map((file) => gzipSync(readFileSync(join(siteFolder, file))).length)) / 1000,
  );
  await tab.goto(pathToFileURL(join(siteFolder, "psr-playground.html")).href);
  await page.until("watch.statuses.Finished");
  printRow("The single file's longest main-thread task, ms", longest((await page.watched()).longTasks));
  printRow("The single file, MB", readFileSync(join(siteFolder, "psr-playground.html")).length / 1e6);
}

/** @type {Section} */
export async function responsiveness({ page }) {
  printHeadings("Three learners on Cheese, with every view open", "Figure");
  const cancels = await repeated(5, async () => {
    const tab = await page.open(`${BUSY}&sweep=seed:1,2,3`, 2);
    await page.until("watch.firstCurve");
    await tab.getByRole("button", { name: "Cancel" }).click();
    await page.until("watch.statuses.Cancelled");
    const { statuses, acted = Number.NaN } = await page.watched();
    return (statuses.Cancelled ?? Number.NaN) - acted;
  });
  printRow("Cancel answers in, ms (slowest of 5)", Math.max(...cancels));

  const tab = await page.open(`${BUSY}&paused=1&panel=inside`, 2);
  await tab.setViewportSize({ width: 1440, height: 3000 });
  await tab.getByText("The prediction matrix").waitFor();
  const beforeRun = (await page.watched()).longTasks.length;
  await tab.getByRole("button", { name: "Run", exact: true }).click();
  await page.until("watch.statuses.Finished");
  const longTasks = (await page.watched()).longTasks.slice(beforeRun);
  printRow("Main-thread tasks over 50 ms during the run", longTasks.map(Math.round).join(", ") || "none");
}

/** @type {Section} */
export async function workers({ page, psr }) {
  printHeadings("cg on Cheese, median of 3", "One worker, s", "Two, s", "Times as fast", "The same in psr");
  for (const trials of [20, 60]) {
    const link = `#v=3&domain=cheese&learner=cg&trials=${trials}`;
    const rounds = await repeated(3, async () => ({
      one: (await page.run(link, 1)).seconds,
      two: (await page.run(link, 2)).seconds,
      native: (await timed(() => psr.rows(link))) / (await timed(() => psr.output("run", link, "--workers", "2"))),
    }));
    /** @param {(round: (typeof rounds)[number]) => number} figure */
    const middle = (figure) => median(rounds.map(figure));
    const figures = [middle(({ one }) => one), middle(({ two }) => two), middle(({ one, two }) => one / two)];
    printRow(
      `${trials} trials`,
      ...figures,
      middle(({ native }) => native),
    );
  }
}

/** @type {Section} */
export async function readers({ page, psr }) {
  /** @param {number} steps */
  const log = (steps) =>
    scratchFile(`log-${steps}.csv`, psr.output("simulate", "--domain", "hallway2", "--steps", String(steps)));
  const [paths, folder] = [[log(100_000), log(1_000_000)], referenceFolder()];
  if (folder) paths.push(join(folder, "pomdp/corpus/fourth.POMDP.gz"));
  printHeadings(
    "File",
    "Open until analysing or running, s",
    "Longest main-thread task, ms",
    "Worker's memory, MB",
    "psr reads it in, s",
  );
  for (const path of paths) {
    const { seconds, longTasks, megabytes } = await page.addFile(path);
    const oneStep = await timed(() =>
      psr.output("run", "--domain", path, "--learner", "markov", "--steps", "1", "--trials", "1"),
    );
    printRow(basename(path), seconds, longest(longTasks), megabytes, oneStep);
  }
}
