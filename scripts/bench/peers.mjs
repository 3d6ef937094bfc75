// One worker in Chromium beside native peers, in turns, so that both meet the same noise.
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { executable, outputOf, root, run, stop } from "../lib/commands.mjs";
import { pythonWith } from "../lib/python.mjs";
import { peerEnvironment, scratchFile, scratchFolder } from "./command-line.mjs";
import { EIGHT_DOMAINS, geometricMean, meanOf, printHeadings, printRow, rowsOf, sum } from "./figures.mjs";
import { referenceFolder } from "./reference.mjs";

/** @typedef {import("./figures.mjs").Section} Section */

/**
 * Learning time and offline error on each domain at 100,000 steps: ours, then the yardstick's.
 * @param {import("./figures.mjs").Page} page
 * @param {{ learner: string, method: string, trials: number, folder: string }} contest
 */
async function besideYardstick(page, { learner, method, trials, folder }) {
  const [source, target] = [join(folder, "yardstick"), join(scratchFolder, "yardstick")];
  run("cargo", ["build", "--release", "--locked", "--quiet", "--target-dir", target], { cwd: source });
  printHeadings("Domain", "Page, s", "Yardstick, s", "Times as fast", "Offline error", "The yardstick's");
  const times = [];
  for (const domain of EIGHT_DOMAINS) {
    const args = [method, "100000", String(trials), `models/${domain}.bin`];
    const theirs = rowsOf(outputOf(join(target, "release", executable("yardstick")), args, { cwd: source }) ?? "");
    const { rows } = await page.run(`#v=3&domain=${domain}&learner=${learner}&trials=${trials}&checkpoints=last`);
    const time = { ours: meanOf(rows), theirs: meanOf(theirs) };
    const errors = [meanOf(rows, "offline_mse"), meanOf(theirs, "mse")].map((error) => error.toExponential(1));
    printRow(domain, time.ours, time.theirs, time.theirs / time.ours, ...errors);
    times.push(time);
  }
  const [ours, theirs] = [sum(times.map((time) => time.ours)), sum(times.map((time) => time.theirs))];
  printRow("Total", ours, theirs, theirs / ours, "", "");
  printRow("Geometric mean", "", "", geometricMean(times.map((time) => time.theirs / time.ours)), "", "");
}

/** @type {Section} */
export async function cg({ page }) {
  const folder = referenceFolder();
  if (folder) await besideYardstick(page, { learner: "cg", method: "cg", trials: 10, folder });
}

/** @type {Section} */
export async function auto({ page }) {
  const folder = referenceFolder();
  if (folder) await besideYardstick(page, { learner: "auto", method: "search", trials: 1, folder });
}

/**
 * Runs peers.py in an environment of its own, since scikit-splearn needs an old NumPy, and gives the number that it prints.
 * @param {(string | number)[]} args
 */
function pythonPeer(...args) {
  const python = pythonWith("peers", ["hmmlearn==0.3.3", "scikit-splearn==1.2.1", "numpy<2", "setuptools<80"]);
  const printed = outputOf(python, [resolve(root, "scripts/bench/peers.py"), ...args.map(String)], {
    env: peerEnvironment(),
    stdio: ["ignore", "pipe", "inherit"],
  });
  return Number(printed?.split("\n").at(-1) ?? stop("The peer failed."));
}

/** @type {Section} */
export async function em({ page }) {
  printHeadings("States × steps × symbols", "Page, s per iteration", "hmmlearn", "Times as fast");
  const sizes = [
    { states: 11, steps: 20_000, symbols: 7, iterations: 100 },
    { states: 92, steps: 20_000, symbols: 17, iterations: 10 },
    { states: 100, steps: 200_000, symbols: 500, iterations: 3 },
  ];
  for (const { states, steps, symbols, iterations } of sizes) {
    // An experiment holds out the last fifth of a log.
    const log = Array.from({ length: (steps * 5) / 4 }, () => `s${Math.floor(Math.random() * symbols)}`);
    const path = scratchFile(`uniform-${states}.csv`, ["observation", ...log].join("\n"));
    await page.addFile(path);
    // The difference between two runs leaves out making the model's operators, which hmmlearn does not do.
    const settings = `em.states=${states}&sweep=em.iterations:1,${iterations + 1}&checkpoints=last&trials=2`;
    const { rows } = await page.run(`#v=3&domain=${basename(path)}&learner=em&${settings}`);
    const ours = (meanOf(rows.slice(2)) - meanOf(rows.slice(0, 2))) / iterations;
    const theirs = pythonPeer("em", path, steps, states, iterations) / iterations;
    printRow(`${states} × ${steps} × ${symbols}`, ours, theirs, theirs / ours);
  }
}

/**
 * PAutomaC's perplexity, from the true probabilities and the model's log2 ones.
 * @param {string} solution
 * @param {number[]} logs
 */
function perplexity(solution, logs) {
  const scale = Math.log2(sum(logs.map((log) => 2 ** log)));
  const truths = solution.trim().split(/\s+/).slice(1).map(Number);
  return 2 ** -sum(logs.map((log, index) => (truths[index] ?? 0) * (log - scale)));
}

/** @type {Section} */
export async function tpsr({ page, psr }) {
  const folder = referenceFolder();
  if (!folder) return;
  printHeadings("PAutomaC problem", "Rank", "Page, s", "scikit-splearn, s", "Times as fast", "Score", "Its best score");
  const problems = [
    { number: 24, rank: 5, variant: "classic", length: 5, best: 38.7635 },
    { number: 31, rank: 10, variant: "classic", length: 5, best: 41.5512 },
    { number: 14, rank: 7, variant: "factor", length: 3, best: 116.8574 },
    { number: 29, rank: 30, variant: "classic", length: 5, best: 24.1963 },
  ];
  for (const { number, rank, variant, length, best } of problems) {
    const stem = join(folder, "pautomac", `${number}.pautomac`);
    const text = String(gunzipSync(readFileSync(`${stem}.train.gz`)));
    const [counts = "", ...strings] = text.trim().split("\n");
    const [training, model] = [scratchFile(`${number}.train`, text), join(scratchFolder, "model.json")];
    psr.output("fit", training, "--learner", "tpsr", "--set", `tpsr.rank=${rank}`, "--out", model);
    const logs = rowsOf(psr.output("score", model, `${stem}.test`)).map((row) => Number(row.log2_probability));
    const score = perplexity(readFileSync(`${stem}_solution.txt`, "utf8"), logs);

    // A quarter more is added for the page to hold out, so that it trains on as much as the peer does.
    const padded = [...strings, ...strings.slice(0, strings.length / 4)];
    await page.addFile(
      scratchFile(`${number}.padded`, [counts.replace(/^\d+/, String(padded.length)), ...padded].join("\n")),
    );
    const { rows } = await page.run(
      `#v=3&domain=${number}.padded&learner=tpsr&tpsr.rank=${rank}&checkpoints=last&trials=5`,
    );
    const theirs = pythonPeer("spectral", training, rank, variant, length);
    printRow(String(number), String(rank), meanOf(rows), theirs, theirs / meanOf(rows), score.toFixed(4), String(best));
  }
}
