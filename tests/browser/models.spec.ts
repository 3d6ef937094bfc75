// The model that is saved is the one that the page names.
import { readFileSync } from "node:fs";
import { compareLearners } from "./analysis";
import { answer, exported, fileCard, fileNames, fixture, open, readingStep, scratch, showFile } from "./files";
import { button, expect, finished, press, psr, saved, test } from "./helpers";

const focusOn = (page, name) => page.getByLabel("Learner shown").selectOption(name);
const exportedModel = async (page) => JSON.parse(await exported(page, "Learned model"));

/** From now on the page's trials stand still, or with `fits`, its fits do. `release` lets them go on. */
const hold = (page, { fits = false } = {}) =>
  page.evaluate((fits) => {
    const [post, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (call) {
      if (call.method.startsWith("start")) this.isFit = call.method.endsWith("Fit");
      if (call.method === "advance" && Boolean(this.isFit) === fits) held.push(() => post.call(this, call));
      else post.call(this, call);
    };
    window.release = () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  }, fits);

// One learns online, and the other afresh at each checkpoint.
for (const learner of ["cg", "tpsr"]) {
  test(`${learner}, saved just after a change of focus, is finished and has its swept value`, async ({
    page,
    site,
  }) => {
    const link = `${site}#domain=tiger&learner=${learner}&steps=3000&trials=1&sweep=episode_length:10,20`;
    await page.goto(`${link}&focus=${learner}:20`);
    await finished(page);
    const wanted = await exportedModel(page);
    await focusOn(page, `${learner}:10`);
    await expect(page).toHaveURL(new RegExp(`focus=${learner}:10`));
    await hold(page);
    await focusOn(page, `${learner}:20`);
    await expect(page).toHaveURL(new RegExp(`focus=${learner}:20`));
    expect(await exportedModel(page)).toEqual(wanted);
    expect(wanted).toMatchObject({ training_steps: 3000, settings: { episode_length: "20" } });
  });
}

test("after Cancel and a change of focus, the model is that of the results", async ({ page, site }) => {
  await page.goto(`${site}?workers=2#domain=tiger&learner=cg,cg~b&steps=100000000&trials=1`);
  await expect(button(page, "Download CSV")).toBeEnabled();
  await expect.poll(async () => String(await saved(page, button(page, "Download CSV")))).toContain("cg~b");
  await press(button(page, "Cancel"));
  const rows = String(await saved(page, button(page, "Download CSV"))).match(/cg~b,,1,\d+/g);
  const steps = Number(rows.at(-1).split(",").at(-1));
  await focusOn(page, "cg~b");
  await expect(page).toHaveURL(/focus=cg~b/);
  await press(button(page, "Export"));
  const model = JSON.parse(await saved(page, button(page, "Learned model")));
  expect(model).toMatchObject({ training_steps: steps, settings: { learner: "cg~b" } });
  await expect(page.getByText(`trial 1, after ${steps.toLocaleString("en")} of 100,000,000 steps`)).toBeVisible();
});

test("a trial that has not started has no model to save", async ({ page, site }) => {
  await page.goto(`${site}#domain=tiger&learner=cg&paused=1`);
  await press(button(page, "Export"));
  await expect(button(page, "Learned model")).toBeDisabled();
});

test("with a model on screen, Export saves that one, and not the run's behind it", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await open(page, fixture("version-1/model.json"), fixture("logs/clean.csv"));
  await compareLearners(page);
  await showFile(page, "model.json");
  await expect(fileCard(page)).toContainText("made this model");
  expect(await exportedModel(page)).toEqual(JSON.parse(readFileSync(fixture("version-1/model.json"), "utf8")));
});

test("Fit and keep takes the swept value in focus, and a double click is one click", async ({ page, site }) => {
  const log = fixture("logs/clean.csv");
  await page.goto(`${site}#view=data`);
  await open(page, log);
  await finished(page);
  await page.goto(`${site}#view=data&domain=clean.csv&learner=markov&sweep=markov.order:1,3&focus=markov:3`);
  await finished(page);
  await hold(page, { fits: true });
  await button(page, "Fit and keep a model").dblclick({ delay: 100, position: { x: 20, y: 10 } });
  await page.evaluate("release()");
  await expect(fileNames(page)).toHaveText(["clean.csv", "clean-markov-3.json"]);
  const model = scratch("model.json");
  psr("fit", log, "--learner", "markov", "--set", "markov.order=3", "--out", model);
  await expect(fileCard(page)).toContainText("made this model");
  expect(String(await saved(page, button(page, "Download this file")))).toBe(readFileSync(model, "utf8"));
});

test("a fit goes on while the user looks elsewhere, until it is done or stopped", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await open(page, fixture("logs/clean.csv"));
  await compareLearners(page);
  await hold(page, { fits: true });
  await press(button(page, "Fit and keep a model"));
  await press(button(page, "Stop fitting"));
  await press(button(page, "Fit and keep a model"));
  await press(page.getByRole("link", { name: "Lessons" }));
  await expect(button(page, "Stop fitting")).toBeVisible();
  await page.evaluate("release()");
  await expect(button(page, "Stop fitting")).toBeHidden();
  await press(page.getByRole("link", { name: "Your data" }).first());
  await expect(fileNames(page)).toHaveText(["clean.csv", "clean-auto.json"]);
});

test("each choice that scoring asks for has its control", async ({ page, site }) => {
  const rows = (header, still) => `${header}\n${`pull,${still}\nwait,calm\npull,calm\n`.repeat(20)}`;
  const model = scratch("model.json");
  psr("fit", scratch("first.csv", rows("action,observation", "breeze")), "--learner", "markov", "--out", model);
  const later = scratch("later.csv", rows("cord,air", "Breeze"));
  await page.goto(`${site}#view=data`);
  await open(page, model);
  await page.getByLabel("Open a log").setInputFiles(later);
  await answer(page, "The column “air”");
  await answer(page, "The column “cord”");
  for (const [words, choice] of [
    ["They are the same", "merge"],
    ["They are different", "keep"],
  ]) {
    await expect(readingStep(page)).toContainText(/“Breeze”.*“breeze”/);
    await answer(page, words);
    const flags = ["--observation", "air", "--action", "cord", "--case", choice];
    expect(String(await saved(page, button(page, "Scores")))).toBe(psr("score", model, later, ...flags));
    await press(page.getByRole("button", { name: "Undo: Labels that look alike" }));
  }
});

test("a later log is asked nothing that its model answers", async ({ page, site }) => {
  const [model, later] = [scratch("model.json"), fixture("layouts/shuffled.csv")];
  psr("fit", fixture("layouts/newest-first.csv"), "--time", "timestamp", "--learner", "markov", "--out", model);
  await page.goto(`${site}#view=data`);
  await open(page, model);
  await page.getByLabel("Open a log").setInputFiles(later);
  expect(String(await saved(page, button(page, "Scores")))).toBe(psr("score", model, later));
  await press(button(page, "See or change"));
  await expect(readingStep(page).getByRole("button", { name: "timestamp Time" })).toBeVisible();
});
