import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { region } from "./classroom";
import { carrying, codeBox, editor, learner, openAndRun, replaceAndRun, starter, startFrom } from "./code";
import { column, drop, exported, fileCard, menu, scratch } from "./files";
import { button, expect, finished, press, psr, resultsCsv, saved, test, typeSlowly } from "./helpers";
import { chooseSweep, line, openTab, runPanel } from "./run-panel";

const SMALL = "#domain=tiger&learner=code&steps=2000&trials=1";
const status = (page) => page.getByRole("status");

/** A learner's cells in a column of the results table. */
function scores(table, label, name) {
  const learners = column(table, "learner");
  return column(table, name)
    .filter((_, row) => learners[row] === label)
    .map(Number);
}

function expectTwins(table, names) {
  for (const name of names) {
    const [own, twin] = ["code", "markov"].map((label) => scores(table, label, name));
    expect(own.length).toBeGreaterThan(0);
    expect(own.map((score, row) => Math.abs(score / twin[row] - 1) < 1e-9)).toEqual(twin.map(() => true));
  }
}

test("the counting starter gets the scores of its built-in twin, on a world and on a log with gaps", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#domain=tiger&learner=markov&markov.order=1&steps=5000&trials=2&episode_length=30`);
  await press(page.getByRole("checkbox", { name: "Your code" }));
  await expect(editor(page)).toContainText("Counts what followed");
  await expect(line(runPanel(page), "Your code").first()).toBeAttached();
  await finished(page);
  expectTwins(await resultsCsv(page), ["offline_mse", "abs_1", "bits"]);

  await page.goto(`${site}#view=data&domain=sample-mice&learner=markov&markov.order=1&checkpoints=last`);
  await press(page.getByRole("checkbox", { name: "Your code" }));
  await expect(region(page, "Summary of the results")).toContainText("Your code");
  await finished(page);
  expectTwins(await resultsCsv(page), ["bits"]);
});

test("the other starters learn, or know, what no memory cannot", async ({ page, site }) => {
  expect(starter("spectral").trimEnd().split("\n").length).toBeLessThanOrEqual(60);
  const link = "#domain=tiger,cheese&learner=code,markov&markov.order=0&steps=20000&trials=3&checkpoints=last";
  const expectBetter = async () => {
    await finished(page);
    const table = await resultsCsv(page);
    const [own, memoryless] = ["code", "markov"].map((label) => scores(table, label, "offline_mse"));
    expect(
      own.map((error, row) => error < memoryless[row] / 2),
      String(own),
    ).toEqual(Array(6).fill(true));
  };
  await openAndRun(page, site + link, starter("spectral"));
  await expectBetter();
  await startFrom(page, "EM, at 5,000 steps");
  await expect(page).toHaveURL(/steps=5000/);
  await expectBetter();
  await startFrom(page, "A Bayes filter, on Tiger");
  await expect(page).toHaveURL(/domain=tiger&/);
  await finished(page);
  expect(Math.max(...scores(await resultsCsv(page), "code", "offline_mse"))).toBeLessThan(1e-25);
  // The walk asks the same code, so its bars are the true ones.
  await openTab(page, "World");
  await press(button(page, "Be the agent"));
  await page.keyboard.press("1");
  const bars = (kind) => page.locator(`.chance.${kind}`).allTextContents();
  await expect(async () => expect(await bars("learned")).toEqual(await bars("truth"))).toPass();
  expect(await bars("learned")).not.toEqual([]);
});

test("faults name their line, and predictions that are no distribution are explained", async ({ page, site }) => {
  await openAndRun(
    page,
    site + SMALL,
    learner({ fit: 'console.log("<b>got</b>", episodes[0].length, { a: [1, NaN] })' }),
  );
  await expect(region(page, "Console")).toContainText("Trial 1, 2,000 steps<b>got</b> 2000 { a: [1, NaN] }");
  for (const [source, message, lineText] of [
    [learner({ fit: "const 1x" }), "Line 3: SyntaxError", "const 1x"],
    [learner({ predict: "this.table[action]" }), "Line 5: TypeError", "this.table"],
    [learner({ fit: "dot([1], [1, 2])" }), "Line 3: RangeError: The sizes 1 and 2 do not match", "dot("],
    [learner({ fit: 'throw "stop"' }), "stop"],
    [learner({ predict: "return" }), "gave undefined. It must return an array of 2 probabilities", "predict("],
    [learner({ predict: "return [1]" }), "has 1 number. It needs one for each of the 2 observations", "predict("],
    [learner({ predict: "return [3, 1]" }), "is [3.0, 1.0], which adds up to 4", "predict("],
    [learner({ predict: "return [0 / 0, 1]" }), "Look for a division by 0", "predict("],
    [learner({ predict: "return [-1, 2]" }), "no probability can be below 0", "predict("],
    [learner().replace("reset", "rest"), "The class Mine has no method reset"],
    ["const x = 1;", "The code needs a class"],
  ]) {
    await replaceAndRun(page, source);
    await expect(codeBox(page).getByRole("alert")).toContainText(message);
    await expect(page.locator(".at-fault")).toHaveCount(lineText ? 1 : 0);
    if (lineText) await expect(page.locator(".at-fault")).toContainText(lineText);
  }
  await replaceAndRun(page, `export default ${learner({ predict: "return normalize([2, 0])" })}`);
  await expect(runPanel(page)).toContainText("gave a probability of 0 to what then occurred");
});

test("code that never returns is stopped, and can be cancelled", async ({ page, site }) => {
  // Each search takes long, and is one instruction of the interpreter.
  const stuck = learner({ fit: "const all = new Float64Array(2e7); for (;;) all.indexOf(1)" });
  await openAndRun(page, `${site}${SMALL}&code.seconds=0.5`, stuck);
  await expect(codeBox(page).getByRole("alert")).toContainText("still running after 0.5 s");
  await expect(status(page)).toHaveText("Stopped, with trials missing");

  await openAndRun(page, `${site}${SMALL}&code.seconds=3600`, learner({ fit: 'console.log("begun"); for (;;);' }));
  await expect(region(page, "Console")).toContainText("begun");
  const workers = page.workers().length;
  await press(button(page, "Cancel"));
  await expect(status(page)).toHaveText("Cancelled");
  await expect.poll(() => page.workers().length).toBeLessThan(workers);
  await replaceAndRun(page, learner());
  await finished(page);
});

test("code from a link waits for a click, and then gives its author's numbers", async ({ page, site, browser }) => {
  const random = learner({ fit: 'console.log("ran"); this.p = Math.random()', predict: "return [this.p, 1 - this.p]" });
  await openAndRun(page, `${site}#domain=tiger&learner=code&steps=1000&trials=2`, random);
  await finished(page);
  const bits = scores(await resultsCsv(page), "code", "bits");
  expect(bits[0]).not.toBe(bits[1]);
  await page.reload();
  await finished(page);

  const experiment = String(await exported(page, "Experiment file"));
  const single = scratch("saved.html", await exported(page, "Save the single file"));
  const ways = [
    (other) => other.goto(page.url()),
    (other) => other.goto(pathToFileURL(single).href),
    async (other) => {
      await other.goto(`${site}#paused=1`);
      await expect(status(other)).toHaveText("Paused");
      await drop(other, "experiment.json", experiment);
    },
  ];
  for (const open of ways) {
    const other = await (await browser.newContext({ viewport: page.viewportSize() })).newPage();
    await open(other);
    await expect(editor(other)).toContainText("Math.random()");
    await expect(codeBox(other)).toContainText("came with code");
    // No other control may set it going.
    await press(button(other, "Cancel"));
    await menu(other, "Speed").selectOption("slow");
    await other.waitForTimeout(1000);
    await expect(region(other, "Console")).toHaveCount(0);
    await menu(other, "Speed").selectOption("full");
    await press(button(other, "Run code"));
    await finished(other);
    expect(scores(await resultsCsv(other), "code", "bits")).toEqual(bits);
    await other.context().close();
  }
});

test("typed code outlasts a reload, a starter, Back and a second tab", async ({ page, site, context }) => {
  await page.goto(site + SMALL.replace("code", "markov"));
  await press(page.getByRole("checkbox", { name: "Your code" }));
  const typeAtStart = async (tab, text) => {
    await press(editor(tab));
    await tab.keyboard.press("ControlOrMeta+Home");
    await typeSlowly(tab, text, 30);
  };
  await typeAtStart(page, "// first 12\n");
  await expect(codeBox(page)).toContainText("have not run yet");
  await page.reload();
  await expect(editor(page)).toContainText("// first 12");

  const other = await context.newPage();
  await other.goto(page.url());
  await typeAtStart(other, "// second\n");
  await typeAtStart(page, "// third\n");
  await other.reload();
  await expect(editor(other)).toContainText("// second// first 12");
  await press(button(other, "Share"));
  await expect(other.getByRole("alert")).toContainText("latest changes to the code are not in this");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(codeBox(page)).not.toContainText("have not run yet");
  await startFrom(page, "A spectral PSR");
  await expect(editor(page)).toContainText("A spectral PSR");
  await typeAtStart(page, "// fourth\n");
  await startFrom(page, "A spectral PSR");
  await expect(editor(page)).not.toContainText("fourth");
  await press(button(page, "Start from…"));
  await expect(page.locator(".earlier-code li")).toHaveText([/^fourth/, /^third/, /^second/]);
  await page.goBack();
  await expect(editor(page)).toContainText("// third// first 12");

  await other.goto(site);
  await press(other.getByRole("checkbox", { name: "Your code" }));
  await expect(editor(other)).toContainText("// fourth");
});

test("a sweep varies a constant, a pin keeps earlier code, and the code joins the leaderboard", async ({
  page,
  site,
}) => {
  const biased = `const share = 0.25; // of the first\n${learner({ predict: "return [share, ...zeros(this.size - 1).fill((1 - share) / (this.size - 1))]" })}`;
  await openAndRun(page, `${site}${SMALL}&code.share=0.9`, biased);
  await finished(page);
  await press(button(page, "Pin"));
  await replaceAndRun(page, `${biased}\n`);
  await expect(line(runPanel(page), "Your code, earlier code (pin 1)").first()).toBeAttached();
  await expect(page).not.toHaveURL(/code.share/);
  await chooseSweep(page, { label: "Your code: share" });
  await expect(page).toHaveURL(/sweep=code.share:0.125,0.25,0.5/);
  await finished(page);
  const bits = scores(await resultsCsv(page), "code", "bits");
  expect(bits.at(-1)).toBeCloseTo(1, 12);
  expect(bits[0]).toBeCloseTo(-Math.log2(0.125 * 0.875) / 2, 1);

  await page.getByRole("link", { name: "Papers" }).click();
  await press(button(page, "Leaderboard"));
  const row = region(page, "Leaderboard").getByRole("row").filter({ hasText: "Your code" });
  await expect(row).toBeVisible({ timeout: 120_000 });
  await expect(row.locator("strong")).toHaveText(/\d/, { timeout: 120_000 });
});

test("the command line leaves code out, and says so", () => {
  const table = psr("run", `#domain=tiger&learner=code,markov&steps=1000&trials=1&${carrying(learner())}`);
  expect(column(table, "learner")).toEqual(["markov"]);
  expect(() => psr("run", `${SMALL}&${carrying(learner())}`)).toThrow("JavaScript runs only in the page");
});

test("another program's predictions become a point on the chart", async ({ page, site }) => {
  const link = "#domain=cheese&learner=markov&markov.order=1&steps=3000&trials=2&seed=5";
  await page.goto(site + link);
  await finished(page);
  await press(page.getByText("Score a program of your own"));
  await menu(page, "Trial of the predictions").selectOption("2");
  const training = scratch("training.csv", await saved(page, button(page, "Training steps")));
  const testRun = scratch("test.csv", await saved(page, button(page, "Test steps")));
  expect(readFileSync(testRun, "utf8")).toBe(psr("simulate", link, "--trial", "2", "--test"));
  const model = scratch("model.json");
  psr("fit", training, "--learner", "markov", "--set", "markov.order=1", "--out", model);
  const predictions = psr("predict", model, testRun);

  await menu(page, "Trial of the predictions").selectOption("1");
  await drop(page, "mine-trial-2.csv", predictions);
  const twin = scores(await resultsCsv(page), "markov", "bits").at(-1);
  await expect(region(page, "Your predictions")).toContainText(twin.toFixed(3));
  await expect(line(runPanel(page), "mine").first()).toBeAttached();
  await drop(page, "short.csv", predictions.split("\n").slice(0, 50).join("\n"));
  await expect(page.getByRole("alert")).toContainText("There are 49 predictions");

  await page.getByLabel("Score predictions").setInputFiles(scratch("other.csv", predictions));
  await expect(runPanel(page)).toContainText("Check that the predictions are for this world, seed and trial");
  await page.reload();
  await expect(line(runPanel(page), "mine").first()).toBeAttached();
  await press(page.getByText("Score a program of your own"));
  await expect(region(page, "Your predictions")).toBeVisible();
  await page.goto(site + link.replace("seed=5", "seed=6"));
  await expect(region(page, "Your predictions")).toHaveCount(0);
});

test("a log whose cells or columns are named like the world's observations is opened as a log", async ({
  page,
  site,
}) => {
  for (const [name, header, row] of [
    ["choices.csv", "trial,choice,rewarded_side", (step) => `${step},left,right`],
    ["counts.csv", "day,left,right", (step) => `${step},${step % 2},${1 - (step % 2)}`],
  ]) {
    await page.goto(`${site}#domain=tiger&learner=markov&steps=1000&trials=1`);
    await expect(page.getByText("Score a program of your own")).toBeVisible();
    await drop(page, name, [header, ...Array.from({ length: 50 }, (_, step) => row(step))].join("\n"));
    await expect(fileCard(page)).toContainText(name);
  }
});

test("a link that names the learner without a source runs the first starter", async ({ page, site }) => {
  await page.goto(site + SMALL);
  await finished(page);
  await expect(editor(page)).toContainText("Counts what followed");
});
