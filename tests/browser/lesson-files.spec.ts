// The worlds and logs that a lesson brings, and what its link leaves behind.
import { readFileSync } from "node:fs";
import { meansOf, region } from "./classroom";
import { drop, fileNames, fixture, linkOf } from "./files";
import { button, expect, finished, press, resultsCsv, test } from "./helpers";
import {
  addLesson,
  card,
  coin,
  dropAndRun,
  figures,
  LIST,
  packed,
  saveHandout,
  sharedLink,
  toTheList,
} from "./own-lessons";

const COIN = "#domain=coin.POMDP&learner=markov&markov.order=0&steps=3000&trials=1";
const carrying = (heads) => `${COIN}&file.coin.POMDP=${packed(coin(heads))}`;
const withFile = (name, text) =>
  `#view=lessons&lesson_text=${packed(`# Week 1\n\n[Run](${COIN})\0${JSON.stringify([{ name, reading: {}, text }])}`)}`;

/** Waits for a run whose bits per step are the entropy of that coin. */
async function expectCoin(page, heads) {
  const entropy = -heads * Math.log2(heads) - (1 - heads) * Math.log2(1 - heads);
  await expect(async () => {
    await finished(page, 5000);
    expect(meansOf(await resultsCsv(page))("bits")).toBeCloseTo(entropy, 1);
  }).toPass({ timeout: 30_000 });
}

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

test("a lesson runs its own two versions of a world, whatever the address carries", async ({ page, browser, site }) => {
  await page.goto(site + carrying(0.75));
  await drop(page, "lesson.md", `# Week 1\n\n[Fair](${carrying(0.5)}) and [Biased](${carrying(0.9375)})`);
  await expect(page).toHaveURL(/lesson_text=/);
  const student = await browser.newPage();
  await student.goto(await sharedLink(page));
  for (const reader of [student, page]) {
    await expectCoin(reader, 0.5);
    await press(card(reader, "Biased"));
    await expectCoin(reader, 0.9375);
    await press(card(reader, "Playground"));
  }
  await expectCoin(page, 0.75);
  await student.close();
});

test("a lesson's world is stored only when its reader takes it to the playground", async ({ page, site }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => (window.askedToPersist = true);
  });
  await page.goto(site + withFile("coin.POMDP", coin(0.5)));
  await expectCoin(page, 0.5);
  expect(await page.evaluate(() => window.askedToPersist)).toBeUndefined();
  await dropAndRun(page, "coin.POMDP", coin(0.75));
  await expect(fileNames(page)).toHaveText(["coin.POMDP"]);
  await expectCoin(page, 0.75);
  expect(linkOf(page)).not.toContain("lesson");

  await page.goBack();
  await expectCoin(page, 0.5);
  await page.goto(site + withFile("coin.POMDP", coin(0.9375)));
  await expectCoin(page, 0.9375);
  await page.reload();
  await press(page.getByText("Change this experiment in the playground"));
  await expect(page.getByLabel("World", { exact: true })).toHaveValue("coin-2.POMDP");
  await page.reload();
  await expectCoin(page, 0.9375);
  await press(card(page, "Your data"));
  await expect(fileNames(page)).toHaveCount(2);
});

test("a lesson in a link cannot bring a log", async ({ page, site }) => {
  await page.goto(site + withFile("clean.csv", readFileSync(fixture("logs/clean.csv"), "utf8")));
  await expect(page.getByRole("alert")).toContainText("only worlds, and “clean.csv” is not one");
});

test("no link to a lesson or a paper tells of the playground's experiment", async ({ page, browser, site }) => {
  await page.goto(`${site}${LIST}&lock=seed`);
  await dropAndRun(page, "patients.csv", readFileSync(fixture("logs/clean.csv")));
  await drop(page, "lesson.md", "# Week 1\n\nJust words.");
  await expect(page).toHaveURL(/lesson_text=/);
  const keysOf = (url) => [...new URLSearchParams(new URL(url).hash.slice(1)).keys()].sort();
  for (const url of [await sharedLink(page), page.url()])
    expect(keysOf(url)).toEqual(["lesson", "lesson_text", "lock", "view"]);
  const student = await browser.newPage();
  await student.goto(page.url());
  await expect(student.getByRole("article")).toContainText("Just words.");
  await expect(student.getByRole("alert")).toHaveCount(0);
  await student.close();

  await page.reload();
  await press(card(page, "Papers"));
  await expect(page).toHaveURL(/study=/);
  for (const url of [await sharedLink(page), page.url()])
    expect(keysOf(url)).toEqual(["lock", "size", "study", "view"]);
  await page.goBack();
  await press(card(page, "Playground"));
  await expect(page.getByLabel("World", { exact: true })).toHaveValue("patients.csv");
});

test("a link that cannot run does not spoil a lesson opened from it", async ({ page, site }) => {
  await page.goto(`${site}#steps=0`);
  await expect(page.getByRole("alert")).toBeVisible();
  await drop(page, "lesson.md", "# Week 1\n\nJust words.");
  await expect(page.getByRole("article")).toContainText("Just words.");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
