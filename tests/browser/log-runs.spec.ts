// What a run on a log trains on, and what of it outlasts Back and travels in a link.
import { analysis, answers, compareLearners } from "./analysis";
import { answer, drop, fileCard, fileNames, linkOf, menu, showFile } from "./files";
import { button, expect, finished, press, test } from "./helpers";
import { card, dropAndRun, sharedLink } from "./own-lessons";

const logOf = (steps) => `action,observation\n${"a,x\na,y\n".repeat(steps / 2)}`;

async function dropAndCompare(page, name, content) {
  await drop(page, name, content);
  await expect(page).toHaveURL(new RegExp(`domain=${name}`));
  await compareLearners(page);
}

test("a removed log's length does not pass to the next log of its name", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await dropAndCompare(page, "rat.csv", logOf(300));
  expect(linkOf(page)).toContain("steps=240&");
  await press(button(page, "Remove this file"));
  await press(button(page, "Remove"));
  await expect(fileNames(page)).toHaveCount(0);
  await expect(page).not.toHaveURL(/steps=/);
  await drop(page, "rat.csv", logOf(1000));
  await expect(page).toHaveURL(/steps=800&/);
});

test("a run on part of a log says so, and can be given all of it", async ({ page, site }) => {
  await page.goto(`${site}#view=data&domain=rat.csv&learner=auto&steps=240&trials=1`);
  await drop(page, "rat.csv", logOf(1000));
  await expect(page.getByText("trains on only")).toContainText("only 240 of the 800 steps");
  await press(button(page, "Use them all"));
  await expect(page).toHaveURL(/steps=800&/);
  await finished(page);
  await expect(page.getByText("trains on only")).toHaveCount(0);
});

test("a link to the sample log arrives, and Back returns to its model and score", async ({ page, browser, site }) => {
  await page.goto(`${site}#view=data`);
  await press(button(page, "Try the sample log"));
  await expect(analysis(page)).toBeVisible();
  const student = await browser.newPage();
  await student.goto(await sharedLink(page));
  await expect(answers(student)).toHaveText(["Yes", "Yes", "Yes"], { timeout: 150_000 });
  await press(button(student, "Keep a copy"));
  await expect(student).toHaveURL(/domain=sample-mice.csv/);
  await student.close();

  await compareLearners(page);
  await press(button(page, "Fit and keep a model"));
  const buffer = Buffer.from("mouse,session,trial,tone,lick\nm,1,1,high,left\nm,1,2,low,left\nm,1,3,high,right\n");
  await page.getByLabel("Open a log").setInputFiles({ name: "today.csv", mimeType: "text/csv", buffer });
  const score = await page.locator(".score").textContent();
  await press(card(page, "Lessons"));
  await expect(card(page, "Predictions as state")).toBeVisible();
  await page.goBack();
  await expect(menu(page, "Log")).toHaveValue("today.csv");
  await expect(page.locator(".score")).toHaveText(score);
});

test("a sweep beyond a log's end draws no steps that the log lacks, and says so", async ({ page, site }) => {
  await page.goto(`${site}#domain=sample-log&learner=markov&sweep=steps:15000,30000,200000&checkpoints=last`);
  await finished(page);
  await expect(page.getByText("The log has only 16,000 steps to train on").first()).toBeVisible();
  await press(button(page, "Table"));
  await expect(page.getByRole("rowheader", { name: /^[\d,]+$/ })).toHaveText(["15,000", "16,000"]);
});

test("Back from a model returns to its log", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await dropAndCompare(page, "rat.csv", logOf(300));
  await press(button(page, "Fit and keep a model"));
  await expect(page.getByLabel("Open a log")).toBeAttached();
  await page.goBack();
  await expect(button(page, "Fit and keep a model")).toBeVisible();
  await page.goForward();
  await expect(page.getByLabel("Open a log")).toBeAttached();
});

const WITH_NA = `${logOf(300)}a,NA\na,x\n`;

test("Back to a log that the address does not name offers to learn from it", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await drop(page, "rat.csv", WITH_NA);
  await answer(page, "It is missing");
  await finished(page);
  await page.goBack();
  await expect(button(page, "Learn from this log")).toBeVisible();
  await expect(fileCard(page).getByRole("checkbox")).toHaveCount(0);
  await press(button(page, "Learn from this log"));
  await expect(page).toHaveURL(/domain=rat.csv/);
  await compareLearners(page);
  await expect(fileCard(page).getByRole("checkbox", { name: "Automatic" })).toBeChecked();
});

test("a log returns to its last settings after another log and a reload", async ({ page, site }) => {
  await page.goto(`${site}#view=data&domain=rat.csv&learner=markov&markov.order=3&seed=7&holdout=last`);
  await dropAndRun(page, "rat.csv", logOf(300));
  const link = linkOf(page);
  await dropAndCompare(page, "mouse.csv", logOf(200));
  await expect(page).toHaveURL(/seed=1/);
  await page.reload();
  await showFile(page, "rat.csv");
  await expect.poll(() => linkOf(page)).toBe(link);
});

test("the log that a model scores, and the answers for it, outlast a reload", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await dropAndCompare(page, "rat.csv", logOf(300));
  await press(button(page, "Fit and keep a model"));
  await page.getByLabel("Open a log").setInputFiles({ name: "later.csv", mimeType: "", buffer: Buffer.from(WITH_NA) });
  await answer(page, "It is missing");
  const score = await page.locator(".score").textContent();
  await page.reload();
  await expect(menu(page, "Log")).toHaveValue("later.csv");
  await expect(page.locator(".score")).toHaveText(score);
});

test("a run with one point for each curve has a table and no chart", async ({ page, site }) => {
  const chart = page.locator("figure.chart");
  await page.goto(`${site}#view=data&domain=sample-log&learner=markov&steps=800`);
  await finished(page);
  await expect(page.locator(".summary-table")).toContainText("Last k steps");
  await expect(chart).toHaveCount(0);
  await page.goto(page.url().replace("steps=800", "steps=4000"));
  await finished(page);
  await expect(chart).toBeVisible();
});
