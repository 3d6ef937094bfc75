import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../scripts/lib/browser.mjs";
import { compareLearners } from "./analysis";
import { region } from "./classroom";
import { fileCard, fixture, open, scratch } from "./files";
import { button, expect, finished, press, psr, resultsCsv, saved, test, withoutTimes } from "./helpers";
import { savedChart } from "./run-panel";
import { killWorkerAt } from "./workers";

/** Kills the worker of a job in mid-trial, the first so many times that the job is started. */
function killWorkers({ job, times }) {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (call) {
    if (call.method === "startTrial") this.doomed = call.args[1] === job && call.args[0].includes("cg") && times-- > 0;
    if (call.method === "advance" && this.doomed) this.terminate();
    else post.call(this, call);
  };
}

const LINK = "#v=1&domain=tiger&learner=cg,markov&steps=5000&trials=3";

for (const [which, job] of [
  ["an ordinary", 3],
  ["the focus", 0],
]) {
  test(`when ${which} trial's worker is killed it is replaced, and the table is whole`, async ({ page, site }) => {
    await page.addInitScript(killWorkers, { job, times: 1 });
    await page.goto(site + LINK);
    await expect(page.getByRole("alert")).toHaveText(/stopped by the browser.*replaced/);
    await finished(page);
    expect(withoutTimes(await resultsCsv(page))).toBe(withoutTimes(psr("run", LINK)));
  });
}

test("a trial whose worker always dies is given up, and the finished ones are kept", async ({ page, site }) => {
  await page.addInitScript(killWorkers, { job: 5, times: 99 });
  await page.goto(site + LINK);
  await expect(page.getByRole("status")).toHaveText("Stopped, with trials missing");
  await expect(page.getByRole("alert").last()).toHaveText(/markov on tiger was given up/);
  const others = psr("run", LINK).replace(/^tiger,markov,,3,.*\n/gm, "");
  expect(withoutTimes(await resultsCsv(page))).toBe(withoutTimes(others));
});

for (const [when, method] of [
  ["while it plans", "advancePlanning"],
  ["while its agent acts", "actOnPlan"],
]) {
  test(`a worker that is killed ${when} is replaced, and the returns are the same`, async ({ page, browser, site }) => {
    const address = `${site}#domain=tiger&learner=markov&steps=5000&trials=2&plan.episodes=50`;
    const planning = (tab) => region(tab, "Act on what was learned");
    const returns = async (tab) => {
      await expect(planning(tab).getByRole("img", { name: "The planned agent in its world" })).toBeVisible();
      await expect(planning(tab)).toContainText("All plans are made.");
      return String(await savedChart(tab, planning(tab), "CSV"));
    };
    const undisturbed = await browser.newPage();
    await undisturbed.goto(address);
    const wanted = await returns(undisturbed);
    await undisturbed.close();

    await page.addInitScript(killWorkerAt, { method, nth: method === "actOnPlan" ? 1 : 2 });
    await page.goto(address);
    await expect(planning(page).getByRole("alert")).toHaveText(/stopped by the browser.*replaced/);
    expect(await returns(page)).toBe(wanted);
    expect(wanted).toMatch(/^Last k steps,5000,.*,2$/m);
  });
}

test("a worker that is killed during Fit and keep is replaced, and the model is the same", async ({ page, site }) => {
  const [log, model] = [fixture("logs/clean.csv"), scratch("model.json")];
  await page.addInitScript(killWorkerAt, { method: "advance", nth: 2, after: "startWholeLogFit" });
  await page.goto(`${site}#view=data`);
  await open(page, log);
  await compareLearners(page);
  await press(button(page, "Fit and keep a model"));
  await expect(page.getByRole("alert")).toHaveText(/stopped by the browser.*replaced/);
  await expect(fileCard(page)).toContainText("made this model");
  psr("fit", log, "--learner", "auto", "--out", model);
  expect(String(await saved(page, button(page, "Download this file")))).toBe(readFileSync(model, "utf8"));
});

for (const method of ["overview", "score"]) {
  test(`a worker that is killed during a file's ${method} is replaced`, async ({ page, site }) => {
    const [model, log] = [scratch("model.json"), fixture("logs/clean.csv")];
    psr("fit", log, "--learner", "markov", "--out", model);
    await page.addInitScript(killWorkerAt, { method, nth: 1 });
    await page.goto(`${site}#view=data`);
    await open(page, model);
    await page.getByLabel("Open a log").setInputFiles(log);
    expect(String(await saved(page, button(page, "Scores")))).toBe(psr("score", model, log));
    expect(await page.evaluate("killed")).toBe(true);
  });
}

test("cancelling keeps the results so far, and leaves no worker busy", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=cheese&learner=cg&steps=100000000&trials=4`);
  await expect(page.locator("[data-series]").first()).toBeAttached();
  await button(page, "Cancel").click();
  await expect(page.getByRole("status")).toHaveText("Cancelled");
  expect(await resultsCsv(page)).toContain("cheese,cg,,1,1000,");

  const callsWhileIdle = () =>
    page.evaluate(async () => {
      let calls = 0;
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (call) {
        calls += Number(call.method === "advance");
        post.call(this, call);
      };
      await new Promise((resolve) => setTimeout(resolve, 500));
      return calls;
    });
  expect(await callsWhileIdle()).toBe(0);
});

test("a browser without wasm SIMD is told so", async ({ page, site }) => {
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await page.goto(site);
  await expect(page.getByRole("alert")).toHaveText(/lacks WebAssembly with SIMD.*Firefox/);
});

test("the policy lets no inline script run", async ({ page, site, pageErrors }) => {
  await page.goto(`${site}#v=1&paused=1`);
  await expect(page.getByRole("status")).toHaveText("Paused");
  await page.evaluate(() => {
    document.head.appendChild(document.createElement("script")).text = "document.title = 'ran'";
  });
  await expect.poll(() => pageErrors.join()).toContain("Content Security Policy");
  await expect(page).toHaveTitle("PSR Playground");
  pageErrors.length = 0;
});

test("memory that really runs out gives a message, and the other learner's results", async ({ site }) => {
  const options = chromiumOptions();
  const sixteenMegabytes = "--js-flags=--wasm-max-mem-pages=256";
  const browser = await chromium.launch({ ...options, args: [...options.args, sixteenMegabytes] });
  try {
    const page = await browser.newPage();
    await page.goto(`${site}#v=1&domain=cheese&learner=markov,cg&cg.window=20000&steps=10000&trials=1`);
    await expect(page.getByRole("status")).toHaveText("Stopped, with trials missing");
    await expect(page.getByRole("alert").last()).toHaveText(/out of memory.*cg on cheese was given up/);
    expect(await resultsCsv(page)).toContain("cheese,markov,,1,10000,");
  } finally {
    await browser.close();
  }
});
