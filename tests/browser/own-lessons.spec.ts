// Lessons that teachers write: how they are drawn, stored and handed out.
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";
import { region } from "./classroom";
import { drop, fixture } from "./files";
import { button, expect, finished, press, resultsCsv, saved, singleFileUrl, test, withoutTimes } from "./helpers";

const SMALL = "#v=1&domain=tiger&learner=cg&steps=3000&trials=1";
const LIST = "#v=1&view=lessons";
const LESSON = [
  "# Tigers & <b>doors</b>",
  `Run [this](https://example.org/psr/${SMALL}&show=results), which costs $5 or $6. A [core test](term:) gives $p(t)$.`,
  "<script>document.title = 'ran'</script>",
  `<img src="x" onerror="document.title = 'ran'"> [no link](javascript:alert(1)) ![no picture](https://example.org/a.png)`,
].join("\r\n\r\n");

async function expectTheLesson(page) {
  const article = page.getByRole("article");
  await expect(article.getByRole("heading", { level: 1 })).toHaveText("Tigers & <b>doors</b>");
  await expect(article).toContainText("$5 or $6");
  await expect(article).toContainText("<script>document.title = 'ran'</script>");
  await expect(article.locator("math")).toHaveCount(1);
  await expect(article.locator("script, img, b, a[href^=javascript]")).toHaveCount(0);
  await finished(page);
  await expect(region(page, "The run").getByRole("table")).toContainText("Constrained gradient");
  await expect(page).toHaveTitle("Lessons · PSR Playground");
}

const card = (page, title) => page.getByRole("link", { name: title, exact: true });
const toTheList = (page) => press(page.getByRole("link", { name: "All lessons" }));
const stored = (page) => page.evaluate(() => localStorage.getItem("psr-lessons"));
const packed = (text) => deflateRawSync(text).toString("base64url");

/** Drops a lesson on the page, and goes back to the list. */
async function addLesson(page, title, text = "Some words.") {
  await drop(page, "lesson.md", `# ${title}\n\n${text}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await toTheList(page);
}

/** Saves the single file from the list of lessons, and gives its address. */
async function saveHandout(page, name) {
  const path = test.info().outputPath(name);
  await writeFile(path, await saved(page, button(page, "Save the single file")));
  return pathToFileURL(path).href;
}

/** A world in which the observation is heads with this chance. */
const coin = (heads) =>
  `discount: 0.9\nvalues: reward\nstates: 1\nactions: toss\nobservations: heads tails\nT: * identity\nO: *\n${heads} ${1 - heads}\n`;

async function dropAndRun(page, name, content) {
  await drop(page, name, content);
  await expect(page).toHaveURL(new RegExp(`domain=${name.split(".")[0]}`));
  await finished(page);
}

/** The figures of the run on show, without the first column, which holds its world's name. */
async function figures(page) {
  await finished(page);
  return withoutTimes(await resultsCsv(page)).replace(/^[^,]*/gm, "");
}

test("a teacher's lesson opens, survives a reload, and travels in a single file", async ({ page, site }) => {
  const saveAndOpen = async (name) => {
    await toTheList(page);
    await page.goto(await saveHandout(page, name));
  };
  await page.goto(site + SMALL);
  await finished(page);
  await drop(page, "tigers.md", LESSON);
  await expectTheLesson(page);
  await button(page, "core test").click();
  await expect(page.getByText("One of a few tests")).toBeVisible();
  await page.reload();
  await expectTheLesson(page);

  await saveAndOpen("first.html");
  await page.context().setOffline(true);
  await expectTheLesson(page);
  await saveAndOpen("copy of the first.html");
  await expectTheLesson(page);
});

test("the example lesson runs and can be removed, and an empty one is refused", async ({ page, site }) => {
  await page.goto(`${site}#v=1&view=lessons`);
  await drop(page, "example.md", String(await saved(page, button(page, "An example to start from"))));
  await finished(page);
  await page.getByRole("link", { name: "All lessons" }).click();
  await button(page, "Remove Listening for the tiger").click();
  await page.reload();
  await expect(page.getByRole("link", { name: "Predictions as state" })).toBeVisible();
  await expect(page.getByText("Stand between two doors")).toBeVisible();
  await expect(page.getByText("Listening for the tiger")).toHaveCount(0);
  await drop(page, "empty.md", "");
  await expect(page.getByRole("alert")).toContainText("“empty.md” was not opened. It has no text.");
});

test("a removed lesson can be brought back, also after a look elsewhere", async ({ page, site }) => {
  await page.goto(site + LIST);
  await addLesson(page, "Week 1", "The only copy.");
  await press(button(page, "Remove Week 1"));
  await expect(card(page, "Week 1")).toHaveCount(0);
  await press(page.getByRole("link", { name: "glossary" }));
  await toTheList(page);
  await press(button(page, "Undo"));
  await page.reload();
  await press(card(page, "Week 1"));
  await expect(page.getByRole("article")).toContainText("The only copy.");
});

test("lessons that version 1 stored open whole", async ({ page, site }) => {
  const text = readFileSync(fixture("version-1/stored-lessons.json"), "utf8");
  await page.goto(site + LIST);
  await page.evaluate((text) => localStorage.setItem("psr-lessons", text), text);
  await page.reload();
  await press(card(page, "Week 2: Größe"));
  await expect(page.getByRole("article")).toContainText("No experiment, and a last line.");
  await toTheList(page);
  await press(card(page, "Week 1"));
  await finished(page);
  await expect(page.getByRole("link", { name: "Change this experiment" })).toHaveAttribute("href", /#v=1&domain=tiger/);
  await toTheList(page);
  await addLesson(page, "Week 3");
  expect(JSON.parse(await stored(page)).lessons.slice(0, 2)).toEqual(JSON.parse(text).lessons);
});

test("lessons that another version stored are left as they are, and new ones are still kept", async ({
  page,
  site,
}) => {
  const later = JSON.stringify({ version: 99, course: ["A lesson of the future"] });
  await page.goto(site + LIST);
  await page.evaluate((text) => localStorage.setItem("psr-lessons", text), later);
  await page.reload();
  await addLesson(page, "Week 1");
  await page.reload();
  await expect(card(page, "Week 1")).toBeVisible();
  expect(await stored(page)).toBe(later);
});

test("two tabs keep each other's changes to the lessons", async ({ page, context, site }) => {
  await page.goto(site + LIST);
  await addLesson(page, "Week 1");
  const other = await context.newPage();
  await other.goto(site + LIST);
  await expect(card(other, "Week 1")).toBeVisible();
  await press(button(page, "Remove Week 1"));
  await addLesson(page, "Week 2");
  await addLesson(other, "Week 3");
  await page.reload();
  await expect(page.getByRole("link", { name: /^Week/ })).toHaveText(["Week 2", "Week 3"]);
});

test("a lesson can be chosen on an iPad, and storing it asks for persistence", async ({ page, site }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => (window.askedToPersist = true);
  });
  await page.goto(site + LIST);
  await expect(page.getByLabel("Open a lesson")).not.toHaveAttribute("accept");
  await addLesson(page, "Week 1");
  expect(await page.evaluate(() => window.askedToPersist)).toBe(true);
  await expect(page.getByText("Safari does after seven days")).toBeVisible();
});

test("a handout's lesson comes before a stored one, until a file is dropped on that handout", async ({
  page,
  site,
}) => {
  const article = page.getByRole("article");
  await page.goto(site + LIST);
  await addLesson(page, "Week 1", "The new wording.");
  const handout = await saveHandout(page, "handout.html");
  await page.goto(singleFileUrl + LIST);
  await addLesson(page, "Week 1", "The old wording.");
  await page.goto(handout);
  await expect(article).toContainText("The new wording.");

  await drop(page, "lesson.md", "# Week 1\n\nThe newest wording.");
  await expect(article).toContainText("The newest wording.");
  await toTheList(page);
  await page.reload();
  await press(card(page, "Week 1"));
  await expect(article).toContainText("The newest wording.");
});

test("the single file brings the worlds and logs of its lessons", async ({ page, site }) => {
  await page.goto(site + LIST);
  await dropAndRun(page, "coin.POMDP", coin(0.75));
  await dropAndRun(page, "clean.csv", readFileSync(fixture("logs/clean.csv")));
  const text = "[World](#domain=coin.POMDP&learner=markov&steps=1000&trials=1) [Log](#domain=clean.csv&learner=markov)";
  const runBoth = async () => {
    await press(card(page, "Week 1"));
    const world = await figures(page);
    await press(card(page, "Log"));
    await expect(region(page, "The run")).toContainText("clean.csv");
    const log = await figures(page);
    await toTheList(page);
    return [world, log];
  };
  await addLesson(page, "Week 1", text);
  const teachers = await runBoth();
  await page.goto((await saveHandout(page, "handout.html")) + LIST);
  expect(await runBoth()).toEqual(teachers);
});

test("a link brings a lesson and its worlds, whatever its reader has stored", async ({ page, browser, site }) => {
  await page.goto(site + LIST);
  await dropAndRun(page, "coin.POMDP", coin(0.75));
  const copied = page.url().replace(/&view=\w+/, "");
  await dropAndRun(page, "clean.csv", readFileSync(fixture("logs/clean.csv")));
  const links = `[Typed](#domain=coin.POMDP&learner=markov&steps=1000&trials=1) [Copied](${copied}) [Log](#domain=clean.csv)`;
  await drop(page, "lesson.md", `# Week 1\n\nThe new wording. ${links}`);
  await expect(page).toHaveURL(/lesson_text=/);
  const typed = await figures(page);
  await press(button(page, "Share"));
  await expect(page.getByText("The link does not hold “clean.csv”")).toBeVisible();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const student = await browser.newPage();
  await student.goto(site + LIST);
  await dropAndRun(student, "coin.POMDP", coin(0.25));
  await addLesson(student, "Week 1", "The old wording.");
  await student.goto(link);
  await expect(student.getByRole("article")).toContainText("The new wording.");
  expect(await figures(student)).toBe(typed);
  await expect(student.getByRole("alert")).toHaveCount(0);
  await press(card(student, "Copied"));
  await expect(region(student, "The run")).toContainText("no memory");
  await press(student.getByRole("link", { name: "Playground", exact: true }));
  await expect(student).not.toHaveURL(/lesson_text/);
  await press(student.getByRole("link", { name: "Lessons", exact: true }));
  await press(student.getByRole("listitem").filter({ hasText: "From a link" }).getByRole("link"));
  await expect(student.getByRole("article")).toContainText("The new wording.");
  await student.close();
});

test("a lesson in a link stays text, and a damaged or huge one is refused", async ({ page, site }) => {
  await page.goto(`${site}${LIST}&lesson_text=${packed(LESSON)}`);
  await expectTheLesson(page);
  for (const [text, reason] of [
    [packed(LESSON).slice(0, 100), "damaged or cut short"],
    [packed("a".repeat(1_000_001)), "1,000,000 bytes"],
    [packed("# Week 1\0[7]"), "Its worlds are damaged"],
  ]) {
    await page.goto(`${site}${LIST}&lesson_text=${text}`);
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(page.getByRole("article")).toHaveCount(0);
  }
});

test("show=plan plans without a setting for it", async ({ page, site }) => {
  await page.goto(site + LIST);
  await drop(page, "lesson.md", "[Plan](#domain=tiger&learner=markov&markov.order=1&steps=1000&trials=1&show=plan)");
  await expect(page.getByText("All plans are made.")).toBeVisible();
});

test("formulas are drawn whole, in titles and table headers too, on the site and in the file", async ({
  page,
  site,
}) => {
  const text = "# The mean $\\mu$\n\n| Test | $\\overline{p}$ |\n|---|---|\n| one | $\\pmb{p}'$ |";
  for (const copy of [site, singleFileUrl]) {
    await page.goto(copy + LIST);
    await drop(page, "lesson.md", text);
    await expect(page.getByRole("columnheader").locator(".tml-overline")).toHaveCSS("border-top-style", "solid");
    await expect(page.getByRole("article")).not.toContainText("$");
    expect(await page.evaluate(async () => (await document.fonts.load("1em Temml")).length)).toBe(1);
  }
});
