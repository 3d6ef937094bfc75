// Lessons that teachers write: how they are drawn, stored and handed out.
import { readFileSync } from "node:fs";
import { region } from "./classroom";
import { drop, fixture } from "./files";
import { button, expect, finished, press, saved, singleFileUrl, test } from "./helpers";
import { addLesson, card, LIST, packed, saveHandout, toTheList } from "./own-lessons";

const SMALL = "#v=1&domain=tiger&learner=cg&steps=3000&trials=1";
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

const stored = (page) => page.evaluate(() => localStorage.getItem("psr-lessons"));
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
  await expect(page.getByText("One of the few tests")).toBeVisible();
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
  await press(page.getByRole("link", { name: "Write a lesson" }));
  await drop(page, "example.md", String(await saved(page, button(page, "Download as .md"))));
  await finished(page);
  await page.getByRole("link", { name: "All lessons" }).click();
  await button(page, "Remove Listening for the tiger").click();
  await page.reload();
  await expect(page.getByRole("link", { name: "Predictions as state" })).toBeVisible();
  await expect(page.getByText("What you expect to hear next")).toBeVisible();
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

test("only a lesson of the very same title replaces another, and older links to it still work", async ({
  page,
  site,
}) => {
  const titles = ["C++ basics", "C basics", "कि", "की"];
  const older = { version: 1, lessons: [{ name: "own-c-basics", title: titles[0], text: "The first wording." }] };
  await page.goto(site + LIST);
  await page.evaluate((text) => localStorage.setItem("psr-lessons", text), JSON.stringify(older));
  await page.reload();
  for (const title of titles.toReversed()) await addLesson(page, title, `About ${title}.`);
  expect(JSON.parse(await stored(page)).lessons).toHaveLength(titles.length);
  for (const title of titles) {
    await press(card(page, title));
    await expect(page.getByRole("article")).toContainText(`About ${title}.`);
    await toTheList(page);
  }
  await page.goto(`${site}${LIST}&lesson=own-c-basics`);
  await expect(page.getByRole("article")).toContainText("About C++ basics.");
  await addLesson(page, "Week 1", "Opened again on another device.");
  await page.goto(`${site}${LIST}&lesson=own-week-1`);
  await expect(page.getByRole("article")).toContainText("Opened again on another device.");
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

test("a handout never shows the playground first, however slow the browser's storage", async ({ page, site }) => {
  await page.goto(site + LIST);
  await addLesson(page, "Week 1", "The wording.");
  const handout = await saveHandout(page, "handout.html");
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => ({});
    const watch = () => (window.firstView ??= document.querySelector("main")?.dataset.view);
    new MutationObserver(watch).observe(document, { childList: true, subtree: true });
  });
  await page.goto(handout);
  await expect(page.getByRole("article")).toContainText("The wording.");
  expect(await page.evaluate("firstView")).toBe("lessons");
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

test("lock=code holds for a lesson's code box", async ({ page, site }) => {
  const lesson = packed("# Mine\n\n[Look](#domain=tiger&learner=code&steps=1000&trials=1&show=code)");
  await page.goto(`${site}#view=lessons&lock=code&lesson_text=${lesson}`);
  await expect(button(region(page, "Your code"), "Run code")).toBeDisabled();
});
