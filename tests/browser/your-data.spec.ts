import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { analysis, answers, compareLearners, expectAnswersOf } from "./analysis";
import {
  answer,
  column,
  columnHeading,
  drop,
  dropFixture,
  editor,
  exported,
  fileCard,
  fileList,
  fixture,
  linkOf,
  menu,
  open,
  readingStep,
  scratch,
  setRole,
  unfold,
} from "./files";
import { button, expect, finished, psr, resultsCsv, saved, singleFileUrl, test, withoutTimes } from "./helpers";

const SMALL = "learner=cg&steps=2000&trials=1";

async function retype(page, from, to) {
  await editor(page).fill((await editor(page).inputValue()).replace(from, to));
}

test("a world that is dropped on the playground runs as on the command line, and travels in the link", async ({
  page,
  site,
  browser,
}) => {
  await page.goto(`${site}#${SMALL}`);
  const path = fixture("pomdp/ok-windows-text.POMDP");
  await drop(page, "my pump, v2.POMDP.gz", gzipSync(readFileSync(path)));
  await expect(menu(page, "World")).toHaveValue("my pump_ v2.POMDP.gz");
  await expect(page.getByText("2 actions · 2 observations · dimension 3")).toBeVisible();
  await finished(page);
  const table = await resultsCsv(page);
  expect(column(table, "offline_mse")).toEqual(column(psr("run", SMALL, "--domain", path), "offline_mse"));
  expect(withoutTimes(psr("run", page.url()))).toBe(withoutTimes(table));

  const visitor = await browser.newPage();
  await visitor.goto(page.url());
  await finished(visitor);
  expect(withoutTimes(await resultsCsv(visitor))).toBe(withoutTimes(table));
  await visitor.getByRole("link", { name: "Your data" }).click();
  await button(visitor, "Keep and edit it").click();
  await expect(editor(visitor)).toHaveValue(/states:/);
  await visitor.close();
});

test("the editor marks a fault, reruns on an edit, and keeps both over a reload", async ({ page, site }) => {
  await page.goto(`${site}#view=data&${SMALL}`);
  await button(page, "Edit a copy").click();
  await finished(page);
  const bits = async () => column(await resultsCsv(page), "bits");
  const [original, originalLink] = [await bits(), linkOf(page)];
  expect(original).toEqual(column(psr("run", SMALL, "--domain", "tiger"), "bits"));

  await retype(page, "0.85 0.15", "0.85 O.15");
  await expect(page.getByRole("alert")).toContainText("Line 23: “O.15” is not a number.");
  await expect(page.locator(".editor .mark")).toHaveAttribute("data-line", "23");
  await page.reload();
  await expect(editor(page)).toHaveValue(/O\.15/);
  await expect(page.getByRole("alert")).toContainText("Line 23");
  await finished(page);
  expect(await bits()).toEqual(original);

  await retype(page, "0.85 O.15", "0.99 0.01");
  await expect.poll(() => linkOf(page)).not.toBe(originalLink);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await finished(page);
  const edited = scratch("edited.POMDP", await editor(page).inputValue());
  expect(await bits()).toEqual(column(psr("run", SMALL, "--domain", edited), "bits"));

  // An older link to a world of the same name neither replaces the file nor is replaced by it.
  await page.goto(site + originalLink);
  await expect(page.getByText("came inside the link")).toBeVisible();
  await fileList(page).getByRole("button").click();
  await expect(editor(page)).toHaveValue(/0\.99 0\.01/);

  await button(page, "Remove this file").click();
  await button(page, "Remove").click();
  await expect(fileList(page)).toHaveCount(0);
  await page.reload();
  await expect(button(page, "Open a file")).toBeVisible();
  await expect(fileList(page)).toHaveCount(0);
});

test("a refused file leaves the work untouched", async ({ page, site }) => {
  await page.goto(`${site}#${SMALL}`);
  await finished(page);
  const link = linkOf(page);
  await drop(page, "<img src=x>.xlsx", "PK\x03\x04");
  await expect(page.getByRole("alert")).toContainText(/<img src=x>\.xlsx.*CSV/);
  await dropFixture(page, "pomdp/bad-unknown-name.POMDP");
  await expect(page.getByRole("alert")).toContainText("Line 10: There is no action “Pump”.");
  expect(linkOf(page)).toBe(link);
  await finished(page);

  await button(page, "Mend it in the editor").click();
  await expect(page.locator(".editor .mark")).toHaveAttribute("data-line", "10");
  await retype(page, "Pump", "pump");
  await finished(page);
  expect(linkOf(page)).toContain("domain=bad-unknown-name.POMDP");
});

test("the sample log has memory, even from the single file, and coin tosses have none", async ({ page }) => {
  await page.goto(`${singleFileUrl}#view=data`);
  await button(page, "Try the sample log").click();
  await finished(page);
  await expect(answers(page)).toHaveText(["Yes", "Yes", "Yes"]);
  await expectAnswersOf(analysis(page), psr("analyse", "sample-mice"));

  let word = 1;
  const toss = () => {
    word = (word * 48271) % 2147483647;
    return word < 2 ** 30 ? "H" : "t";
  };
  // It takes over 4,000 steps to rule out a faint memory.
  for (const [length, expected] of [
    [3000, "Unsure"],
    [8000, "No"],
  ] as const) {
    await button(page, "Add").click();
    await page.getByLabel("Text to learn from").fill(Array.from({ length }, toss).join(""));
    await button(page, "Learn from it").click();
    await answer(page, "each character");
    await expect(fileCard(page)).toContainText(`${length.toLocaleString("en")} steps`);
    await finished(page);
    await expect(answers(page)).toHaveText([expected, expected, expected]);
  }
});

test("columns, letter case and bins are settled in the page", async ({ page, site }) => {
  await page.goto(site);
  await dropFixture(page, "logs/other-names.csv");
  await expect(readingStep(page)).toContainText("There is no column “observation”");
  for (const words of ["The column “outcome”", "The column “lever”", "for each “block”"]) await answer(page, words);
  await expect(fileCard(page)).toContainText("240 steps · 3 episodes · 2 actions · 2 observations");
  await compareLearners(page);
  await page.reload();
  await unfold(page);
  await expect(columnHeading(page, "lever")).toHaveText("lever Action");
  await finished(page);
  const clean = psr("run", page.url(), "--domain", fixture("logs/clean.csv"));
  expect(column(await resultsCsv(page), "bits")).toEqual(column(clean, "bits"));

  await dropFixture(page, "logs/mixed-case.csv");
  await expect(readingStep(page)).toContainText(/“Left” on line 42.*“left” on line 2/);
  await answer(page, "They are the same");
  await expect(fileCard(page)).toContainText("2 observations");

  await dropFixture(page, "logs/measurements.csv");
  await expect(readingStep(page)).toContainText("holds measurements");
  await page.getByText("More choices").click();
  await menu(page, "Bins for observations").selectOption({ label: "4 ranges" });
  await expect(fileCard(page)).toContainText("4 observations");

  await dropFixture(page, "logs/odd-labels.csv");
  await answer(page, "It is a label");
  await expect(fileCard(page).locator("code").first()).toHaveText("<b>x</b>");
  await expect(fileList(page)).toHaveCount(4);
});

test("a model leaves the page, comes back, and predicts the bits of the command line", async ({ page, site }) => {
  const [clean, novel] = [fixture("logs/clean.csv"), fixture("logs/new-symbol.csv")];
  await page.goto(`${site}#view=data`);
  await open(page, clean);
  await compareLearners(page);
  const partial = JSON.parse(await exported(page, "Learned model"));
  expect(partial).toMatchObject({ version: 2, training_steps: 160, observations: ["left", "right"] });

  await button(page, "Fit and keep a model").click();
  await expect(fileCard(page)).toContainText("from 240 steps of clean.csv");
  const model = scratch("model.json");
  psr("fit", clean, "--learner", partial.settings.learner, "--out", model);
  expect(String(await saved(page, button(page, "Download this file")))).toBe(readFileSync(model, "utf8"));

  await button(page, "Add").click();
  await open(page, model);
  await expect(page.getByRole("region", { name: "Ask the model" })).toContainText("listen");
  await page.getByLabel("Open a log").setInputFiles(novel);
  await expect(page.getByText(/New observations.*“growl”/)).toBeVisible();
  expect(String(await saved(page, button(page, "Scores")))).toBe(psr("score", model, novel));
  expect(String(await saved(page, button(page, "Predictions")))).toBe(psr("predict", model, novel));
});

test("an experiment file holds what a link cannot", async ({ page, site, browser }) => {
  await page.goto(`${site}#view=data`);
  await open(page, fixture("logs/other-names.csv"));
  await setRole(page, "outcome", "Observation");
  await answer(page, "It is all one episode");
  await answer(page, "There is none");
  await compareLearners(page);
  const table = withoutTimes(await resultsCsv(page));
  await button(page, "Share").click();
  await expect(page.getByText("The link does not hold “other-names.csv”")).toBeVisible();
  const experiment = scratch("experiment.json", await saved(page, button(page, "Experiment file")));
  expect(withoutTimes(psr("run", experiment))).toBe(table);

  const colleague = await browser.newPage();
  await colleague.goto(page.url());
  await expect(colleague.getByRole("alert")).toContainText("Open the file of that name first");
  // A different file of that name is not overwritten.
  await drop(colleague, "other-names.csv", readFileSync(fixture("logs/constant.csv")));
  await finished(colleague);
  await drop(colleague, "experiment.json", readFileSync(experiment));
  await expect(fileCard(colleague).getByRole("heading").first()).toHaveText("other-names-2.csv");
  await finished(colleague);
  expect(withoutTimes(await resultsCsv(colleague))).toBe(table.replaceAll("other-names", "other-names-2"));
  await colleague.close();
});

test("a results table opens as charts", async ({ page, site }) => {
  await page.goto(site);
  await drop(page, "joined.csv.gz", gzipSync(psr("run", "domain=tiger&learner=cg&steps=2000&trials=3")));
  await expect(page.getByRole("region", { name: "Opened results" })).toContainText("3 trials");
});

for (const [name, words] of [
  ["QuotaExceededError", "storage is full"],
  ["SecurityError", "does not let this page store"],
]) {
  test(`a file still runs after a ${name}, and the page says that it is not kept`, async ({ page, site }) => {
    await page.addInitScript((name) => {
      const [owner, method] = name === "SecurityError" ? [IDBFactory, "open"] : [IDBObjectStore, "put"];
      owner.prototype[method] = () => {
        throw new DOMException("Refused", name);
      };
    }, name);
    await page.goto(`${site}#view=data`);
    await open(page, fixture("logs/clean.csv"));
    await expect(page.getByRole("alert")).toContainText(words);
    await finished(page);
    await button(page, "Remove this file").click();
    await button(page, "Remove").click();
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("every refused file is named, in view, however far the page is scrolled", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`${site}#view=data`);
  await button(page, "Learn from it").scrollIntoViewIfNeeded();
  await open(page, scratch("first.POMDP", "states: -1"), scratch("second.xlsx", "PK\x03\x04"), scratch("third.md"));
  await expect(page.getByRole("alert")).toHaveText([/first\.POMDP/, /second\.xlsx/, /third\.md/]);
  await expect(page.getByRole("alert").first()).toBeInViewport();
});

test("a dropped world keeps the playground's settings, even after a lesson was read", async ({ page, site }) => {
  await page.goto(`${site}#view=lessons&lesson=glossary&${SMALL}`);
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await finished(page);
  await dropFixture(page, "pomdp/ok-windows-text.POMDP");
  await expect(page).toHaveURL(/domain=ok-windows-text\.POMDP.*&steps=2000&/);
});

test("only workers read a file's bytes, even to find that it is there already", async ({ page, site }) => {
  await page.addInitScript(() => {
    for (const method of ["arrayBuffer", "bytes", "text"]) delete Blob.prototype[method];
  });
  await page.goto(`${site}#view=data`);
  await open(page, fixture("logs/clean.csv"));
  await finished(page);
  await button(page, "Add").click();
  await open(page, fixture("logs/clean.csv"));
  await expect(fileCard(page).getByRole("heading").first()).toHaveText("clean.csv");
  await expect(fileList(page)).toHaveCount(1);
});

test("pasted cells run with no question asked, and a story with one", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  for (const [text, sizes, way] of [
    ["It is it. ".repeat(30), "6 observations", "each character"],
    [`action\tobservation\n${"go\tred\nstay\tblue\n".repeat(50)}`, "100 steps · 1 episode · 2 actions"],
    [`action,observation\n${"go,red\nstay,blue\n".repeat(40)}`, "80 steps · 1 episode · 2 actions"],
  ]) {
    await page.getByLabel("Text to learn from").fill(text);
    await button(page, "Learn from it").click();
    if (way) await answer(page, way);
    await expect(fileCard(page)).toContainText(sizes);
    await finished(page);
    await button(page, "Add").click();
  }
});
