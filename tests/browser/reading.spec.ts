// From a file to its steps: the questions, the columns, and the picture.
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { csvParse, tsvParse } from "d3-dsv";
import { compareLearners } from "./analysis";
import {
  answer,
  chooseColumn,
  columnHeading,
  drop,
  dropFixture,
  fileCard,
  fileList,
  fixture,
  isRead,
  open,
  readingStep,
  scratch,
  setRole,
  stepsAsRead,
  unfold,
} from "./files";
import { button, expect, finished, press, psr, saved, test, typeSlowly } from "./helpers";

const textOf = (path) => readFileSync(fixture(path), "utf8");
const picture = (page) => page.getByRole("region", { name: "A picture of the log" });
const undo = (page, words) => press(page.getByRole("button", { name: `Undo: ${words}` }));

/** Under a link that names it, with a learner that takes no time. Only the address's `#` part changes. */
async function openLog(page, path) {
  await page.goto(`${page.url().split("#")[0]}#view=data&domain=${path.split("/").at(-1)}&learner=markov`);
  await dropFixture(page, path);
  await expect(fileCard(page).getByRole("heading", { level: 2 }).first()).toHaveText(path.split("/").at(-1));
  await isRead(page);
}

const BY_TIME = ["Order the rows by “timestamp”"];
const WIDE = "Each row is an episode";
/** What a person presses: an answer, or a column and its role. Any other file needs no click. */
const CLICKS = {
  "interleaved.csv": BY_TIME,
  "newest-first.csv": BY_TIME,
  "shuffled.csv": BY_TIME,
  "grouped-unsorted.csv": BY_TIME,
  "counter-sorted-as-text.csv": ["Order the rows by “trial”"],
  "subject-session.csv": ["for each “subject” and “session”"],
  "done-flag.csv": ["An episode ends there"],
  "no-header.csv": ["It is data", ["2", "Observation"], ["1", "Action"]],
  "missing-marked.csv": ["It is missing"],
  "two-observations.csv": [
    ["heat", "Observation"],
    ["chimney", "Observation"],
  ],
  "wide-blank.csv": [WIDE],
  "wide-marked.csv": [WIDE, "It is missing"],
  "padded.csv": ["It is missing"],
  "lines-of-words.txt": ["Each line is an episode of words"],
  "path-in-a-cell.csv": ["split it at “>”"],
  "lines-of-letters.txt": ["Each line is an episode of characters"],
  "ethogram.tsv": [["Behavior", "Observation"], ["Subject", "Episode"], ["Time", "Time"], "Status=START"],
  "odd-labels.csv": ["It is a label"],
  "mixed-case.csv": ["They are the same"],
  "measurements.csv": ["3 ranges"],
  "other-names.csv": ["The column “outcome”", "The column “lever”", "for each “block”"],
};

async function click(page, file) {
  for (const step of CLICKS[file] ?? []) await (Array.isArray(step) ? setRole(page, ...step) : answer(page, step));
}

test("every layout gives the episodes of its twin", async ({ page, site }) => {
  await page.goto(`${site}?workers=1#view=data`);
  for (const { file, twin, without_flags } of tsvParse(textOf("layouts/expected.tsv"))) {
    await test.step(file, async () => {
      await openLog(page, `layouts/${file}`);
      if (without_flags === "same") expect(CLICKS[file]).toBeUndefined();
      if (without_flags === "asks") return expect(page.locator(".question")).toContainText("measurements");
      await click(page, file);
      await finished(page);
      const wanted = csvParse(textOf(`layouts/${twin}`));
      const cells = (rows) => rows.map((row) => wanted.columns.map((name) => row[name]).join());
      expect(cells(csvParse(await stepsAsRead(page)))).toEqual(cells(wanted));
    });
  }
});

test("every way to type a log is read, or asked about", async ({ page, site }) => {
  await page.goto(`${site}?workers=1#view=data`);
  const clean = psr("inspect", fixture("logs/clean.csv"), "--tidy");
  for (const { file, result, must_mention } of tsvParse(textOf("logs/expected.tsv"))) {
    await test.step(file, async () => {
      if (result === "error" && !CLICKS[file]) {
        await dropFixture(page, `logs/${file}`);
        await expect(page.getByRole("alert")).toContainText(must_mention);
        return expect(fileList(page).getByText(file)).toHaveCount(0);
      }
      await openLog(page, `logs/${file}`);
      // The page has buttons in the place of flags.
      for (const words of must_mention.split("|").filter((words) => words && !words.startsWith("--")))
        await expect(readingStep(page).locator(".questions")).toContainText(words);
      await expect(readingStep(page)).not.toContainText("--");
      await click(page, file);
      const steps = await stepsAsRead(page);
      if (result === "same" || file === "other-names.csv") expect(steps).toBe(clean);
      else if (result === "ok") expect(steps).toBe(psr("inspect", fixture(`logs/${file}`), "--tidy"));
      else await expect(picture(page)).toBeVisible();
    });
  }
});

test("all questions show at once, answers fold the step away, and each can be undone", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await openLog(page, "logs/other-names.csv");
  await expect(page.locator(".question")).toHaveCount(3);
  await click(page, "other-names.csv");
  await finished(page);
  await expect(page.locator(".preview")).toHaveCount(0);
  for (const part of [picture(page), page.getByRole("status"), button(page, "Download CSV")])
    await expect(part).toBeInViewport();

  await undo(page, "Action: lever");
  await undo(page, "Episode: block");
  await expect(page.locator(".question")).toHaveCount(2);
  await page.reload();
  await expect(page.locator(".question")).toHaveCount(2);
  await expect(page.getByRole("list", { name: "Your choices" })).toHaveText("Observation: outcome");
});

test("roles, a wide table's steps and the rows to keep are set by keyboard", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await drop(page, "visits.csv", `who,group,a,b,c\n${"ann,x,up,down,up\nbob,y,down,down,-999\n".repeat(2)}`);
  await columnHeading(page, "a").focus();
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key, { delay: 100 });
  await expect(columnHeading(page, "a")).toHaveText("a Observation");
  await page.keyboard.press("Escape");
  await expect(columnHeading(page, "a")).toBeFocused();

  await setRole(page, "a", "First step");
  await setRole(page, "b", "Last step");
  await expect(fileCard(page)).toContainText("8 steps · 4 episodes");
  await setRole(page, "c", "Last step");
  const roles = await chooseColumn(page, "group");
  await press(roles.getByText("Keep only some rows"));
  await press(roles.getByRole("checkbox", { name: "y" }));
  await press(page.getByText("More choices"));
  await press(page.getByLabel("Labels that mean missing"));
  await typeSlowly(page, "-999\n");
  await expect(fileCard(page)).toContainText("4 steps · 2 episodes");
  expect(csvParse(await stepsAsRead(page)).map((row) => row.observation)).toEqual(["down", "down", "down", "down"]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("a log with a fault is kept, so that other choices can mend it", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await drop(page, "gaps.csv", `action,observation\n${"go,up\ngo,down\n".repeat(20)},up\n`);
  await expect(page.getByRole("alert")).toContainText("Line 42");
  await setRole(page, "action", "Not used");
  await expect(fileCard(page)).toContainText("41 steps");
  await setRole(page, "action", "Time");
  await expect(page.getByRole("alert")).toContainText("cannot be ordered");
  await undo(page, "Time");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await finished(page);
});

test("a corrected file starts from the choices made for it, and another of its name does not", async ({
  page,
  site,
}) => {
  const choices = page.getByRole("list", { name: "Your choices" });
  const log = (action) => `action,seen\n${"go,up\ngo,down\n".repeat(20)}${action},up\n`;
  await page.goto(`${site}#view=data`);
  await drop(page, "gaps.csv", log(""));
  await answer(page, "seen");
  await expect(page.getByRole("alert")).toContainText("Line 42");
  await drop(page, "gaps.csv", log("go"));
  await expect(fileCard(page)).toContainText("41 steps");
  await expect(choices).toHaveText("Observation: seen");
  await drop(page, "gaps.csv", `${log("go").replace("seen", "observation")}go,up\n`);
  await expect(fileCard(page)).toContainText("42 steps");
  await expect(page.getByRole("button", { name: "Undo" })).toHaveCount(0);
});

test("a choice with which the worker fails can be undone", async ({ page, site }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (call) {
      const fails = call.method === "overview" && call.args[0].reading.action === "";
      post.call(this, fails ? { ...call, args: [{ ...call.args[0], reading: { no_such_choice: 1 } }] } : call);
    };
  });
  await page.goto(`${site}#view=data`);
  await openLog(page, "logs/clean.csv");
  await press(button(await chooseColumn(page, "action"), "Not used"));
  await expect(fileCard(page).getByRole("alert")).toContainText("no_such_choice");
  await undo(page, "Action: none");
  await expect(fileCard(page)).toContainText("2 actions");
});

test("on a phone, a file's question is on the screen and its card has the focus", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`${site}#view=data`);
  const text = textOf("logs/other-names.csv");
  await open(page, ...Array.from({ length: 20 }, (_, number) => scratch(`log-${number}.csv`, text)));
  await expect(fileCard(page).getByRole("heading", { name: "log-19.csv" })).toBeFocused();
  await expect(page.locator(".question").first()).toBeInViewport({ ratio: 1 });
});

/** A zip archive of `a.csv`, with 6 steps of x and y, and `b.csv`, with 9 of p and q. */
const ARCHIVE = Buffer.from(
  "UEsDBBQAAAAAAAAAIQDfL2phGAAAABgAAAAFAAAAYS5jc3ZvYnNlcnZhdGlvbgp4CnkKeAp5CngKeQpQSwMEFAAAAAAAAAAhAPczjz0eAAAAHgAAAAUAAABiLmNzdm9ic2VydmF0aW9uCnAKcQpxCnAKcQpxCnAKcQpxClBLAQIUAxQAAAAAAAAAIQDfL2phGAAAABgAAAAFAAAAAAAAAAAAAACAAQAAAABhLmNzdlBLAQIUAxQAAAAAAAAAIQD3M489HgAAAB4AAAAFAAAAAAAAAAAAAACAATsAAABiLmNzdlBLBQYAAAAAAgACAGYAAAB8AAAAAAA=",
  "base64",
);

test("the file that is chosen in an archive is the one that is run, enclosed and scored", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await drop(page, "two.zip", ARCHIVE);
  await answer(page, "b.csv");
  await expect(fileCard(page)).toContainText("9 steps");
  await compareLearners(page);
  expect(await saved(page, button(page, "Download this file"))).toEqual(ARCHIVE);
  await press(button(page, "Share"));
  expect(JSON.parse(await saved(page, button(page, "Experiment file"))).files[0].text).toContain("p\nq\n");
  await page.keyboard.press("Escape");
  await press(button(page, "Fit and keep a model"));
  await page.getByLabel("Open a log").setInputFiles({ name: "later.zip", mimeType: "", buffer: ARCHIVE });
  await expect(page.locator(".score")).toBeVisible();
  await unfold(page);
  await expect(readingStep(page)).toContainText("9 steps");
});

test("the picture shows missing steps, and the episodes that the seed holds out", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  const episode = (number) => `${number},<b>x</b>\n${number},\n${number},y\n${number},y\n`;
  await drop(page, "ten.csv", `episode,observation\n${Array.from({ length: 10 }, (_, at) => episode(at)).join("")}`);
  await expect(picture(page).getByRole("listitem")).toHaveText(["<b>x</b> 25%", "y 50%", "missing 25%"]);
  await expect(picture(page).locator(".strip .fill-missing")).toHaveCount(10);
  await compareLearners(page);
  await expect(fileCard(page)).toContainText("not scored: 10 steps");
  const heldOut = picture(page).locator(".strips > div", { hasText: "held out" }).locator(".name");
  await expect(fileCard(page)).toContainText("32 steps. The other 8 are held out to score them: 2 of the 10 episodes");
  const first = await heldOut.allTextContents();
  await page.goto(page.url().replace("seed=1", "seed=2"));
  await expect(fileCard(page)).toContainText("drawn with seed 2");
  await expect(heldOut).toHaveCount(2);
  expect(await heldOut.allTextContents()).not.toEqual(first);
  await page.goto(page.url().replace("holdout=episodes", "holdout=last"));
  await expect(heldOut).toHaveText(["8", "9"]);
  await expect(page.getByText("trains on only")).toHaveCount(0);
});

test("a million rows are looked over once for each set of choices, and draw little", async ({ page, site }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.overviews = 0;
    Worker.prototype.postMessage = function (call) {
      window.overviews += Number(call.method === "overview");
      post.call(this, call);
    };
  });
  const rows = Array.from({ length: 1e6 }, (_, row) => `${row >> 2},${row % 4 === 1 ? "NA" : `s${row % 11}`}\n`);
  await page.goto(`${site}#view=data&domain=large.csv&learner=markov&paused=1`);
  await open(page, scratch("large.csv", `episode,observation\n${rows.join("")}`));
  await answer(page, "It is missing");
  await expect(fileCard(page)).toContainText("50,000 of the 250,000 episodes");
  await undo(page, "Missing");
  await answer(page, "It is missing");
  await expect(picture(page)).toContainText("4 other");
  expect(await page.evaluate("overviews")).toBe(2);
  expect(await fileCard(page).locator("*").count()).toBeLessThan(2000);
});
