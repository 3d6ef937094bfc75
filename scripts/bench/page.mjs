// Drives the built site as a user does, and watches its workers from outside.
import { readFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../lib/browser.mjs";
import { rowsOf, sum } from "./figures.mjs";
import { hostSite } from "./host.mjs";

/** @typedef {{ method: string, sent: number, answered: number, seconds: number, memoryBytes: number, scoringSeconds: number }} Call */
/** @typedef {{ calls: Call[], longTasks: number[], controls?: number, firstCurve?: number, firstAnswer?: number, statuses: Record<string, number>, acted?: number }} Watch */

/** A new window of Chromium first loads the browser's own controls, which keeps a core busy for most of a second. */
const WINDOW_OPENING_MS = 1500;
/** 10 Mbit/s in bytes, with a round trip of 40 ms. */
const CONNECTION = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };
const PATIENCE_MS = 5 * 60_000;
const BEGINS_WORK = /^start(Trial|Task)$/;

/** Runs in the page, before its own scripts. Times are milliseconds since the page was opened. */
function startWatching() {
  /** @type {Watch} */
  const watch = { calls: [], longTasks: [], statuses: {} };
  Object.assign(window, { watch });
  window.Worker = class extends Worker {
    lastAnswered = 0;
    /** @param {{ id: number, method: string }} call */
    postMessage(call) {
      const sent = performance.now();
      /** @param {MessageEvent} reply */
      const listen = ({ data }) => {
        if (data.id !== call.id) return;
        const [{ memoryBytes }, scoringSeconds] = [data, data.value?.scoringSeconds ?? 0];
        // A call can wait behind the one before it.
        const begun = Math.max(sent, this.lastAnswered);
        this.lastAnswered = performance.now();
        const times = { sent, answered: this.lastAnswered, seconds: (this.lastAnswered - begun) / 1000 };
        watch.calls.push({ method: call.method, ...times, memoryBytes, scoringSeconds });
        this.removeEventListener("message", listen);
      };
      this.addEventListener("message", listen);
      super.postMessage(call);
    }
  };
  new PerformanceObserver((list) => watch.longTasks.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
  for (const type of ["click", "change"]) addEventListener(type, () => (watch.acted = performance.now()), true);
  new MutationObserver(() => {
    if (document.querySelector(".settings")) watch.controls ??= performance.now();
    if (watch.firstCurve === undefined && document.querySelector(".chart .series path[d*='L']")) {
      watch.firstCurve = performance.now();
    }
    if (document.querySelector(".answer[data-answer]")) watch.firstAnswer ??= performance.now();
    watch.statuses[document.querySelector("[role=status]")?.textContent ?? ""] ??= performance.now();
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["d"] });
}

export async function browser() {
  const [site, chrome] = await Promise.all([hostSite(), chromium.launch(chromiumOptions())]);
  const context = await chrome.newContext({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(startWatching);
  let tab = await context.newPage();
  let devtools = await context.newCDPSession(tab);

  /** @param {string} link */
  async function open(link, workers = 1, { firstVisit = false } = {}) {
    await tab.close();
    tab = await context.newPage();
    devtools = await context.newCDPSession(tab);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    if (firstVisit) {
      await devtools.send("Network.enable");
      await devtools.send("Network.clearBrowserCache");
      await devtools.send("Network.emulateNetworkConditions", CONNECTION);
    }
    await tab.waitForTimeout(WINDOW_OPENING_MS);
    await tab.goto(`${site.url}?workers=${workers}${link}`);
    return tab;
  }

  /** @param {string} condition An expression about `watch`, which is polled in the page. */
  async function until(condition) {
    const deadline = Date.now() + PATIENCE_MS;
    while (!(await tab.evaluate(`Boolean(${condition})`))) {
      if (Date.now() > deadline) throw new Error(`The page never came to: ${condition}`);
      await tab.waitForTimeout(200);
    }
  }

  async function watched() {
    /** @type {Watch} */
    const watch = await tab.evaluate("watch");
    return { ...watch, megabytes: Math.max(...watch.calls.map((call) => call.memoryBytes)) / 1e6 };
  }

  /** The processor time of the page's main thread so far, in seconds. */
  async function mainThreadTime() {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
  }

  /** @param {string} link */
  async function run(link, workers = 1) {
    await open(link, workers);
    await until("Object.keys(watch.statuses).some((status) => /Finished|Stopped|Not run/.test(status))");
    const [watch, mainThreadSeconds] = [await watched(), await mainThreadTime()];
    if (!watch.statuses.Finished) throw new Error(`${link}: ${await tab.getByRole("alert").allTextContents()}`);
    const button = tab.getByRole("button", { name: "Download CSV" });
    const [download] = await Promise.all([tab.waitForEvent("download"), button.click()]);
    const firstTrial = watch.calls.find((call) => call.method === "startTrial")?.sent ?? 0;
    return {
      ...watch,
      rows: rowsOf(await readFile(await download.path(), "utf8")),
      seconds: (watch.statuses.Finished - firstTrial) / 1000,
      scoringSeconds: sum(watch.calls.map((call) => call.scoringSeconds)),
      mainThreadSeconds,
    };
  }

  /**
   * Chooses a file, once the page has settled. Only the tasks from then on count as long ones.
   * @param {string} path
   */
  async function choose(path, workers = 1) {
    await open("#v=3&view=data", workers);
    await tab.getByLabel("Open a file").waitFor({ state: "attached" });
    await tab.waitForTimeout(500);
    await tab.evaluate("watch.longTasks.length = 0");
    await tab.getByLabel("Open a file").setInputFiles(path);
    return tab;
  }

  /**
   * Opens a file, after which a link can name it. Gives the seconds until a world's run, or a log's analysis, began.
   * @param {string} path
   */
  async function addFile(path) {
    await choose(path);
    await until(`watch.calls.some((call) => ${BEGINS_WORK}.test(call.method) && call.sent > watch.acted)`);
    const watch = await watched();
    const started = watch.calls.find((call) => BEGINS_WORK.test(call.method) && call.sent > (watch.acted ?? 0));
    return { ...watch, seconds: ((started?.answered ?? Number.NaN) - (watch.acted ?? 0)) / 1000 };
  }

  const close = () => chrome.close().then(site.close);
  return { version: chrome.version(), open, until, watched, mainThreadTime, run, choose, addFile, close };
}
