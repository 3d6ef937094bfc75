// Files, settings, typing and finished runs stay, whatever the user does next.
import { readFileSync } from "node:fs";
import { compareLearners } from "./analysis";
import {
  answer,
  column,
  drop,
  dropFixture,
  editor,
  fileCard,
  fileNames,
  fixture,
  linkOf,
  menu,
  open,
  readingStep,
  scratch,
  setRole,
  showFile,
  stepsAsRead,
} from "./files";
import { button, expect, finished, press, psr, resultsCsv, saved, test, typeSlowly, withoutTimes } from "./helpers";

const fixtureText = (name) => readFileSync(fixture(name), "utf8");

test("an experiment file gives its own numbers beside a stored copy of its log", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  await open(page, fixture("logs/clean.csv"));
  await setRole(page, "action", "Not used");
  await expect(fileCard(page)).toContainText(/episodes? · \d+ observations/);
  const experiment = JSON.stringify({
    format: "psr-playground-experiment",
    version: 1,
    link: "#v=1&view=data&domain=clean.csv&learner=markov",
    files: [{ name: "clean.csv", reading: {}, text: fixtureText("logs/clean.csv") }],
  });
  await drop(page, "experiment.json", experiment);
  await expect(page).toHaveURL(/learner=markov&/);
  await finished(page);
  const table = withoutTimes(await resultsCsv(page)).replaceAll("clean-2", "clean");
  expect(table).toBe(withoutTimes(psr("run", scratch("experiment.json", experiment))));
  await showFile(page, "clean.csv");
  await expect(fileCard(page)).toContainText(/episodes? · \d+ observations/);
});

for (const path of ["logs/clean.csv", "pomdp/ok-windows-text.POMDP"]) {
  const name = path.split("/")[1];
  test(`a link that names ${name} keeps its settings when that is opened, removed and opened`, async ({
    page,
    site,
  }) => {
    await page.goto(`${site}#view=data&domain=${name}&learner=cg&cg.window=300&steps=150&trials=1`);
    await expect(page.getByRole("alert")).toContainText("Open the file of that name first");
    await dropFixture(page, path);
    await finished(page);
    const link = linkOf(page);
    expect(link).toMatch(/learner=cg&steps=150&.*cg\.window=300/);
    await press(button(page, "Remove this file"));
    await press(button(page, "Remove"));
    await expect(fileNames(page)).toHaveCount(0);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await dropFixture(page, path);
    await finished(page);
    expect(linkOf(page)).toBe(link);
  });
}

test("pasted text is still there after a look at another view", async ({ page, site }) => {
  await page.goto(`${site}#view=data`);
  const box = page.getByLabel("Text to learn from");
  await press(box);
  await typeSlowly(page, "to be");
  await press(page.getByRole("link", { name: "Lessons" }));
  await expect(box).toBeHidden();
  await page.goBack();
  await expect(box).toHaveValue("to be");
});

test("Back brings a finished run again, with its times and its trial in focus", async ({ page, site }) => {
  await page.goto(`${site}#domain=tiger&learner=cg&steps=20000&trials=4`);
  await finished(page);
  const table = await resultsCsv(page);
  await menu(page, "World").selectOption("paint");
  await expect(page).toHaveURL(/domain=paint/);
  await finished(page);
  await page.goBack();
  await expect(menu(page, "World")).toHaveValue("tiger");
  await finished(page);
  // A second run would have taken other times.
  expect(await resultsCsv(page)).toBe(table);
  await expect(page.getByText(/Core tests found: [1-9]/)).toBeVisible();
});

test("storing a file asks the browser to keep it, and the page says that it may not", async ({ page, site }) => {
  await page.addInitScript(() => {
    window.requests = 0;
    navigator.storage.persist = async () => ++window.requests < 0;
  });
  await page.goto(`${site}#view=data`);
  await expect(button(page, "Open a file")).toBeVisible();
  expect(await page.evaluate("requests")).toBe(0);
  await open(page, fixture("logs/clean.csv"));
  await expect.poll(() => page.evaluate("requests")).toBe(1);
  await expect(page.getByRole("navigation", { name: "Your files" })).toContainText("seven days");
});

const WORLD = `discount: 0.9
values: reward
states: dry wet
actions: wait
observations: sun rain
T: wait
0.9 0.1
0.3 0.7
O: wait
0.8 0.2
0.1 0.9
`;
const DRAFT = WORLD.replace("0.8 0.2", "0.8 O.2");
/** As version 1 stored them, but for `content`, which was a Blob of this text. Do not bring them up to date. */
const VERSION_1_RECORDS = [
  {
    version: 1,
    name: "model.json",
    content: fixtureText("version-1/model.json"),
    reading: {},
    kind: "model",
    usable: true,
    packed: undefined,
  },
  {
    version: 1,
    name: "other-names.csv",
    content: fixtureText("logs/other-names.csv"),
    reading: { observation: "outcome", bins: null, action: "lever", action_bins: null, episode: "block" },
    kind: "log",
    usable: true,
    packed: undefined,
  },
  {
    version: 1,
    name: "weather.POMDP",
    content: WORLD,
    reading: {},
    kind: "pomdp",
    usable: true,
    packed:
      "PY1LCoAwDET3OUVPIFYXfi7hxgtE20VBWkjSFm9vlOLqMW9gxgU-U46ymr5boOCVPa-GfEVywILyRke3qV4ATwkpqqgYBNLBngo2xTkawhBhb7Xu6aZVjsoJtt_Pmgel_T4f",
    draft: DRAFT,
  },
];

async function storeAsVersion1(page, site, records) {
  // Any address of the same origin has the same storage, and this one runs no code.
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${site}blank`);
  await page.evaluate(
    (records) =>
      new Promise((resolve) => {
        const request = indexedDB.open("psr-playground", 1);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore("files", { keyPath: "name" });
          for (const record of records) store.put({ ...record, content: new Blob([record.content]) });
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    records,
  );
}

test("the files that version 1 stored open whole", async ({ page, site }) => {
  await storeAsVersion1(page, site, VERSION_1_RECORDS);
  await page.goto(`${site}#v=1&view=data&domain=weather.POMDP&learner=cg&steps=2000&trials=1`);
  await expect(editor(page)).toHaveValue(DRAFT);
  await expect(page.getByRole("alert")).toContainText("Line 10");
  await finished(page);
  const world = scratch("weather.POMDP", WORLD);
  const table = psr("run", "learner=cg&steps=2000&trials=1", "--domain", world);
  expect(withoutTimes(await resultsCsv(page))).toBe(withoutTimes(table).replaceAll(world, "weather.POMDP"));

  await showFile(page, "other-names.csv");
  await expect(fileCard(page)).toContainText("240 steps · 3 episodes · 2 actions · 2 observations");
  // An old record can be changed, and is not taken for another tab's work.
  await setRole(page, "block", "Not used");
  await expect(fileCard(page)).toContainText("1 episode");
  await finished(page);

  await showFile(page, "model.json");
  await expect(fileCard(page)).toContainText("made this model");
  expect(String(await saved(page, button(page, "Download this file")))).toBe(fixtureText("version-1/model.json"));
  await expect(fileNames(page)).toHaveText(["model.json", "other-names.csv", "weather.POMDP"]);
});

/** Today's reader asks about its `NA`, and about the rat that returns. */
const RATS = `episode,action,observation\n${Array.from(
  { length: 300 },
  (_, row) =>
    `${["ann", "bob", "ann", "cy", "di"][Math.floor(row / 60)]},${row % 3 ? "go" : "stay"},${["NA", "left", "right"][((row * row) % 7) % 3]}\n`,
).join("")}`;
const OLD_LINK = "#v=2&view=data&domain=rats.csv&learner=markov&markov.order=1";
/** What the last release that wrote version 1 printed for that link. */
const OLD_RESULT = { steps: "240", bits: "1.16344672650552" };

async function expectOldResult(page) {
  await expect(fileCard(page)).toContainText("300 steps · 5 episodes · 2 actions · 3 observations");
  await finished(page);
  const table = await resultsCsv(page);
  expect({ steps: column(table, "steps").join(), bits: column(table, "bits").join() }).toEqual(OLD_RESULT);
  await expect(fileCard(page)).toContainText("The last 60 are held out");
}

test("a log that version 1 stored keeps its steps and its score, until it is read again", async ({ page, site }) => {
  const log = { version: 1, content: RATS, reading: {}, kind: "log", usable: true, packed: undefined, revision: 0.5 };
  await storeAsVersion1(page, site, [
    { ...log, name: "rats.csv" },
    { ...log, name: "drafted.csv", draftReading: { action: "", action_bins: null } },
  ]);
  await page.goto(site + OLD_LINK);
  await expectOldResult(page);
  expect(await stepsAsRead(page)).toContain("1,stay,NA");
  await page.reload();
  await expectOldResult(page);

  await press(button(page, "Read it again with the new checks"));
  await answer(page, "It is missing");
  await answer(page, "The same, in");
  await expect(fileCard(page)).toContainText("4 episodes · 2 actions · 2 observations");
  await expect(page).toHaveURL(/domain=rats.csv.*holdout=episodes/);
  await showFile(page, "drafted.csv");
  await expect(fileCard(page)).toContainText("300 steps · 5 episodes · 3 observations");
  await compareLearners(page);
  await expect(page).toHaveURL(/domain=drafted.csv.*holdout=last/);
  await page.reload();
  await showFile(page, "rats.csv");
  await expect(fileCard(page)).toContainText("4 episodes · 2 actions · 2 observations");
});

test("an old link says that its log is now read in another way, and runs a copy as it was", async ({ page, site }) => {
  const content = RATS.replace("observation", "seen");
  const log = { version: 1, name: "rats.csv", content, reading: { observation: "seen" }, kind: "log", usable: true };
  const notice = page.getByText("made for an earlier way of reading “rats.csv”");
  await storeAsVersion1(page, site, [log]);
  await page.goto(site + OLD_LINK);
  await expectOldResult(page);
  const literalLink = linkOf(page);
  await press(button(page, "Read it again with the new checks"));
  await answer(page, "It is missing");
  await answer(page, "The same, in");
  await expect(page).toHaveURL(/holdout=episodes/);
  await finished(page);
  await expect(notice).toHaveCount(0);

  for (const link of [OLD_LINK, literalLink]) {
    await page.goto(site + link);
    await expect(notice).toBeVisible();
    await page.reload();
    await expect(notice).toBeVisible();
    await press(button(page, "Run a copy, read the earlier way"));
    await expectOldResult(page);
    await expect(notice).toHaveCount(0);
  }
  await expect(fileNames(page)).toHaveCount(2);
  await showFile(page, "rats.csv");
  await expect(fileCard(page)).toContainText("4 episodes · 2 actions · 2 observations");
});

test("an old link reads the log that it names as it used to, and no other", async ({ page, site }) => {
  await page.goto(site + OLD_LINK);
  await drop(page, "other.csv", RATS);
  await expect(readingStep(page)).toContainText("Does that mean a missing value?");
  await drop(page, "rats.csv", RATS);
  await expectOldResult(page);
  await dropFixture(page, "logs/clean.csv");
  await compareLearners(page);
  await expect(page).toHaveURL(/v=3&domain=clean.csv.*holdout=episodes/);

  await page.goto(`${site}#v=2&domain=absent.csv&learner=markov`);
  await menu(page, "World").selectOption("clean.csv");
  await expect(page).toHaveURL(/v=3&domain=clean.csv.*holdout=episodes/);
  await expect(page.locator('[data-key="holdout"]')).toBeAttached();
  await menu(page, "World").selectOption("tiger");
  await expect(page.locator('[data-key="holdout"]')).not.toBeAttached();
});

/** Stores a log as version 1 does, with `extra` in its reading, and opens it in a fresh page. */
async function openStoredLog(page, site, extra) {
  await page.goto(`${site}#view=data`);
  await expect(button(page, "Try the sample log")).toBeVisible();
  await page.evaluate(
    ([text, extra]) => {
      const reading = { action: "", observe_rewards: undefined, case: null, bins: undefined, ...extra };
      const file = { version: 1, name: "old.csv", kind: "log", usable: true, content: new Blob([text]), reading };
      return new Promise((resolve) => {
        indexedDB.open("psr-playground", 1).onsuccess = ({ target }) => {
          const transaction = target.result.transaction("files", "readwrite");
          transaction.objectStore("files").put(file);
          transaction.oncomplete = () => resolve(true);
        };
      });
    },
    [fixtureText("logs/clean.csv"), extra],
  );
  await page.goto("about:blank");
  await page.goto(`${site}#view=data&domain=old.csv&learner=markov`);
}

test("a stored reading opens with choices that were left undefined", async ({ page, site }) => {
  await openStoredLog(page, site, {});
  await finished(page);
  await expect(fileCard(page)).toContainText(/episodes? · \d+ observations/);
});

test("a stored reading with an unknown choice is refused, and not read in another way", async ({ page, site }) => {
  await openStoredLog(page, site, { skip_rows: 3 });
  await expect(fileCard(page).getByRole("alert")).toContainText("skip_rows");
  await expect(page.getByRole("status")).toHaveText("Not run");
});
