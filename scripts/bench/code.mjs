import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { root } from "../lib/commands.mjs";
import { longest, median, printHeadings, printRow } from "./figures.mjs";

/** @param {string} name */
const starter = (name) => readFileSync(join(root, "www/src/panels/code/starters", `${name}.js`), "utf8");

/**
 * Opens a link with code on one worker, and presses Run.
 * @param {import("./figures.mjs").Page} page
 * @param {string} settings
 * @param {string} source
 */
async function start(page, settings, source) {
  // The page remembers code that has run, and would not wait for the click.
  const packed = deflateRawSync(`${source}// ${Math.random()}`).toString("base64url");
  const tab = await page.open(`#learner=code&trials=1&${settings}&code.source=${packed}`);
  await tab.getByLabel("Source of Your code").waitFor();
  await tab.waitForTimeout(500);
  await tab.getByRole("button", { name: "Run", exact: true }).click();
  return tab;
}

/** @type {import("./figures.mjs").Section} */
export async function code({ page }) {
  printHeadings("From Run to Finished, with every checkpoint", "Seconds (median of 3)", "Longest task, ms");
  for (const [name = "", settings = ""] of [
    ["counts", "domain=float-reset&steps=100000"],
    ["counts", "domain=cheese&steps=100000"],
    ["counts", "domain=hallway2&steps=100000"],
    ["counts", "domain=cheese&steps=1000000"],
    ["spectral", "domain=cheese&steps=100000"],
    ["em", "domain=cheese&steps=5000"],
  ]) {
    const [times, tasks] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    while (times.length < 3) {
      await start(page, settings, starter(name));
      await page.until("watch.statuses.Finished");
      const { statuses, acted = Number.NaN, longTasks } = await page.watched();
      times.push(((statuses.Finished ?? Number.NaN) - acted) / 1000);
      tasks.push(...longTasks);
    }
    printRow(`${name}: ${settings}`, median(times), longest(tasks));
  }

  const cancels = [];
  while (cancels.length < 5) {
    const tab = await start(page, "code.seconds=100", "for (;;);");
    await tab.waitForTimeout(1000);
    await tab.getByRole("button", { name: "Cancel" }).click();
    await page.until("watch.statuses.Cancelled");
    const { statuses, acted = Number.NaN } = await page.watched();
    cancels.push((statuses.Cancelled ?? Number.NaN) - acted);
  }
  printRow("Cancel answers an endless loop in, ms (slowest of 5)", Math.max(...cancels), "");
}
