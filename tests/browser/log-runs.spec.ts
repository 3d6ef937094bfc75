// What a run on a log trains on, and what of it outlasts Back and travels in a link.
import { drop, fileNames, linkOf, menu, verdict } from "./files";
import { button, expect, finished, press, test } from "./helpers";
import { card, dropAndRun, sharedLink } from "./own-lessons";

const logOf = (steps) => `action,observation\n${"a,x\na,y\n".repeat(steps / 2)}`;

test("a removed log's length does not pass to the next log of its name", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await dropAndRun(page, "rat.csv", logOf(300));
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
  await expect(verdict(page)).toContainText("only 240 of the 800 steps");
  await press(button(page, "Use them all"));
  await expect(page).toHaveURL(/steps=800&/);
  await finished(page);
  await expect(page.getByText("trains on only")).toHaveCount(0);
});

test("a link to the sample log arrives, and Back returns to its model and score", async ({ page, browser, site }) => {
  await page.goto(`${site}#view=data`);
  await press(button(page, "Try the sample log"));
  await finished(page);
  const student = await browser.newPage();
  await student.goto(await sharedLink(page));
  await expect(verdict(student)).toContainText("Yes.");
  await press(button(student, "Keep a copy"));
  await expect(student).toHaveURL(/domain=sample-log.csv/);
  await student.close();

  await press(button(page, "Fit and keep a model"));
  const buffer = Buffer.from("action,observation\npull,still\nwait,draught\npull,draught\n");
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
  await dropAndRun(page, "rat.csv", logOf(300));
  await press(button(page, "Fit and keep a model"));
  await expect(page.getByLabel("Open a log")).toBeAttached();
  await page.goBack();
  await expect(button(page, "Fit and keep a model")).toBeVisible();
  await page.goForward();
  await expect(page.getByLabel("Open a log")).toBeAttached();
});
