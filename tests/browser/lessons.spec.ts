// What the lessons ask a reader to do and to look at. Their numbers are checked in crate/psr/tests/library/lessons.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/commands.mjs";
import { answers } from "./analysis";
import { prediction, readLesson, region, take } from "./classroom";
import { button, expect, test } from "./helpers";

test("every lesson's formulas and terms are set", async ({ page, site }) => {
  // The typesetter is fetched only when a formula comes into view, and then sets the hidden ones too.
  await page.goto(`${site}#view=lessons&lesson=glossary`);
  await expect(page.locator("math").first()).toBeVisible();
  await page.getByRole("link", { name: "All lessons" }).click();
  await page.getByRole("link", { name: /Predictions as state/ }).click();
  const article = page.getByRole("article");
  const folder = join(root, "www", "src", "views", "lessons", "texts");
  const texts = readdirSync(folder)
    .sort()
    .map((name) => readFileSync(join(folder, name), "utf8"));
  expect(texts).toHaveLength(15);
  for (const text of texts) {
    await expect(article.locator("a.experiment").first()).toHaveAttribute("aria-current", "true");
    // A formula shows its source until it is set, and a term that the glossary lacks is plain text.
    await expect(article.locator(".formula:not(:has(math)), .temml-error")).toHaveCount(0);
    await expect(article.locator(".term:not(.definition *)")).toHaveCount(text.split("](term:").length - 1);
    await expect(article).not.toContainText(/\$|term:/);
    const title = await article.locator("h1").textContent();
    if (text === texts.at(-1)) break;
    await page.getByRole("link", { name: /^Next/ }).click();
    await expect(article.locator("h1")).not.toHaveText(title);
  }
});

test("the reader acts, and sees the learned prediction beside the true one", async ({ page, site }) => {
  await (await readLesson(page, site, "predictions"))("Be the agent");
  await take(page, "open the left door");
  const side = (await take(page, "listen")).split(" ").at(-1);
  const { learned, truth } = await prediction(page, "Observation", `hear it on the ${side}`);
  expect(Math.abs(truth - 0.745)).toBeLessThan(0.006);
  expect(Math.abs(learned - truth)).toBeLessThan(0.05);
  await expect(page.getByRole("table", { name: "Test" }).getByRole("rowheader")).toHaveText([/^listen, hear it on/]);
});

test("the matrix and the singular values can be read by keyboard", async ({ page, site }) => {
  const run = await readLesson(page, site, "rank");
  await run("an estimated matrix");
  const matrix = region(page, "The prediction matrix").getByRole("slider");
  await matrix.press("ArrowLeft");
  await expect(matrix).toHaveAttribute("aria-valuetext", /^p\(the empty test \| .*\) = 1$/);

  await run("Shuttle's singular values");
  const bars = region(page, "Singular values").getByRole("slider");
  await expect(bars).toHaveAttribute("aria-valuetext", /value 1: /);
  await bars.press("ArrowRight");
  await expect(bars).toHaveAttribute("aria-valuetext", /value 2: /);
});

test("the next row is made stage by stage", async ({ page, site }) => {
  await (await readLesson(page, site, "online"))("after 5,000 steps");
  const row = region(page, "The next row");
  await expect(row.getByRole("group").getByRole("button")).toHaveCount(4);
  await button(row, "Play in order").click();
  await expect(button(row, "Regression")).toHaveAttribute("aria-pressed", "true");
  await expect(row.locator("math")).toBeVisible();
});

test("the chart marks the test that discovery showed, and the results count those found", async ({ page, site }) => {
  const run = await readLesson(page, site, "discovery");
  await run("the candidates just before");
  const candidate = await region(page, "Discovery").getByRole("listitem").first().locator("span").first().textContent();
  await run("the whole run");
  const chart = page.getByRole("slider");
  await chart.press("Home");
  await expect(chart).toHaveAttribute("aria-valuetext", new RegExp(`chose “${candidate}”`));
  await run("At a threshold of 5");
  await expect(region(page, "The run")).toContainText("2 of 5");
  await region(page, "Why it fails").scrollIntoViewIfNeeded();
  await expect(region(page, "Why it fails")).toContainText("cannot express");
});

test("the search shows its clusters, and tests can be picked against it", async ({ page, site }) => {
  const run = await readLesson(page, site, "search");
  await run("choose 6 tests");

  await expect(region(page, "Clusters of histories").getByRole("table")).toBeVisible();

  await run("Pick a test by hand");
  const picking = region(page, "Beat the search");
  await picking.getByLabel("Test to pick").selectOption({ label: "go south, see a dead end" });
  await button(picking, "Pick").click();
  await expect(picking).toContainText("its objective calls worse");
});

test("the chart has a point just after a change of the world", async ({ page, site }) => {
  await (await readLesson(page, site, "change"))("with and without forgetting");
  await button(page, "Table").click();
  await expect(page.getByRole("row", { name: /^11,000/ }).getByRole("cell")).toHaveText([/^\d/, /^\d/]);
});

test("a log gets its answers and its states, and leads on to Your data", async ({ page, site }) => {
  const run = await readLesson(page, site, "data");
  await run("Learn the sample log");
  await expect(answers(region(page, "The log's memory"))).toHaveText(["Yes", "Yes", "Yes"], { timeout: 150_000 });
  await run("its model");
  await expect(page.getByRole("img", { name: /^Learned states/ })).toBeVisible();
  await page.getByRole("article").getByRole("link", { name: "Your data" }).click();
  await expect(page).toHaveTitle(/^Your data/);
});

test("plans are shown between the true model's and random play", async ({ page, site }) => {
  await (await readLesson(page, site, "planning"))("Plan in the Cheese Maze");
  await expect(page.getByText("All plans are made.")).toBeVisible({ timeout: 120_000 });
  const cells = await region(page, "Returns").locator("td:first-of-type").allTextContents();
  const [learned, remembering, best, random] = cells.map(Number);
  expect(random < remembering && remembering < Math.min(learned, best)).toBe(true);
});
