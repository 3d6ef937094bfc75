// The world editor, used as people type: key by key, with pauses, and leaving at any moment.
import { inflateRawSync } from "node:zlib";
import {
  answer,
  column,
  dropFixture,
  editor,
  fileCard,
  fileNames,
  fixture,
  linkOf,
  open,
  setRole,
  showFile,
} from "./files";
import { button, expect, finished, press, resultsCsv, test, typeSlowly } from "./helpers";
import { coin, packed } from "./own-lessons";

const SMALL = "learner=cg&steps=2000&trials=1";

/** The text of the world that the address carries, which is the one that runs. */
function linkedText(page) {
  const [, packed] = [...new URLSearchParams(linkOf(page))].find(([key]) => key.startsWith("file.")) ?? [];
  return packed ? String(inflateRawSync(Buffer.from(packed, "base64url"))) : "";
}

const runs = (page, text) => expect.poll(() => linkedText(page)).toContain(text);

async function editTiger(page, site) {
  await page.goto(`${site}#view=data&${SMALL}`);
  await press(button(page, "Edit a copy"));
  await finished(page);
  await expect(editor(page)).toHaveValue(/-100/);
}

/** Selects the first occurrence of `text`, so that typing replaces it. */
const select = (page, text) =>
  editor(page).evaluate((area, text) => {
    area.focus({ preventScroll: true });
    area.setSelectionRange(area.value.indexOf(text), area.value.indexOf(text) + text.length);
  }, text);

test("an accepted edit leaves the caret, the scrolling and Undo as they were", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await editTiger(page, site);
  const original = await editor(page).inputValue();
  await select(page, "-100");
  await page.locator(".editor").evaluate((box) => box.scrollIntoView());
  await typeSlowly(page, "-");
  const scrolling = () => page.locator(".editor").evaluate((box) => [scrollY, box.scrollTop]);
  const before = await scrolling();
  expect(Math.min(...before)).toBeGreaterThan(0);
  await typeSlowly(page, "5");
  await runs(page, original.replace("-100", "-5"));
  await finished(page);
  await expect(editor(page)).toBeFocused();
  expect(await scrolling()).toEqual(before);

  await typeSlowly(page, "0");
  await runs(page, original.replace("-100", "-50"));
  for (let undo = 0; undo < 3; undo++) await page.keyboard.press("ControlOrMeta+z", { delay: 100 });
  await expect(editor(page)).toHaveValue(original);
  await runs(page, original);
});

const storedDrafts = (page) =>
  page.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open("psr-playground"));
    const files = await answer(database.transaction("files").objectStore("files").getAll());
    return files.flatMap(({ draft }) => draft ?? []);
  });

async function endPause(page) {
  await page.evaluate("endPause()");
  await expect.poll(() => storedDrafts(page)).toEqual([]);
}

const WAYS_OUT = {
  "another view": (page) => press(page.getByRole("link", { name: "Playground", exact: true })),
  "a reload": async (page) => {
    await press(page.getByRole("link", { name: "Playground", exact: true }));
    await page.reload();
  },
  "Back and Forward": async (page) => {
    await page.goBack();
    await expect(button(page, "Edit a copy")).toBeVisible();
    await endPause(page);
    await page.goForward();
  },
  "another file": async (page) => {
    await dropFixture(page, "logs/clean.csv");
    await expect(page).toHaveURL(/domain=clean/);
    await endPause(page);
    await showFile(page, "tiger.POMDP");
  },
};

for (const [way, leave] of Object.entries(WAYS_OUT)) {
  test(`an edit reaches the run after leaving at once by ${way}`, async ({ page, site }) => {
    // The editor's wait for a pause is made to last until the test ends it, however slow the machine.
    await page.addInitScript(() => {
      const [wait, waiting] = [setTimeout, []];
      window.setTimeout = (act, delay, ...rest) => (delay === 350 ? -waiting.push(act) : wait(act, delay, ...rest));
      window.endPause = () => waiting.splice(0).map((act) => act());
    });
    await editTiger(page, site);
    await select(page, "0.85 0.15");
    await typeSlowly(page, "1 0");
    await leave(page);
    await endPause(page);
    await runs(page, "O: listen\n1 0 ");
    await finished(page);
  });
}

test("two tabs that edit one world each keep their own version", async ({ page, site }) => {
  await editTiger(page, site);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await expect(editor(second)).toHaveValue(/-100/);
  await select(page, "-100");
  await typeSlowly(page, "-77");
  await runs(page, "-77");

  await select(second, "-100");
  await typeSlowly(second, "-333", 400);
  await runs(second, "-333");
  await expect(fileCard(second).getByRole("heading")).toHaveText("tiger-2.POMDP");
  await expect(second.getByRole("alert")).toContainText("Both versions are kept");
  await second.close();

  await typeSlowly(page, "7");
  await runs(page, "-777");
  await page.reload();
  await expect(fileNames(page)).toHaveText(["tiger-2.POMDP", "tiger.POMDP"]);
  await expect(editor(page)).toHaveValue(/-777/);
  await showFile(page, "tiger-2.POMDP");
  await expect(editor(page)).toHaveValue(/-333/);
});

test("a tab follows the files that it is not using, and keeps its own choice of columns", async ({ page, site }) => {
  const second = await page.context().newPage();
  await second.goto(`${site}#view=data`);
  await expect(button(second, "Open a file")).toBeVisible();
  await page.goto(`${site}#view=data`);
  await open(page, fixture("logs/other-names.csv"));
  for (const words of ["The column “outcome”", "It is all one episode", "There is none"]) await answer(page, words);
  await finished(page);
  await showFile(second, "other-names.csv");
  await finished(second);

  await setRole(page, "lever", "Action");
  await expect(fileCard(page)).toContainText("2 actions");
  await setRole(second, "block", "Episode");
  await expect(fileCard(second)).toContainText("3 episodes · 2 observations");
  await expect(fileNames(page)).toHaveText(["other-names.csv", "other-names-2.csv"]);
  await page.reload();
  await expect(fileCard(page)).toContainText("1 episode · 2 actions");
  await showFile(page, "other-names-2.csv");
  await expect(fileCard(page)).toContainText("3 episodes · 2 observations");
});

test("a link from the editor opens on its world, running, in a browser that lacks it", async ({
  page,
  site,
  browser,
}) => {
  await editTiger(page, site);
  const text = await editor(page).inputValue();
  const visitor = await browser.newPage();
  await visitor.goto(page.url());
  await expect(editor(visitor)).toHaveValue(text);
  await finished(visitor);
  expect(column(await resultsCsv(visitor), "bits")).toEqual(column(await resultsCsv(page), "bits"));
  await press(button(visitor, "Keep and edit it"));
  await expect(editor(visitor)).toBeEditable();
  await expect(fileNames(visitor)).toHaveText(["tiger.POMDP"]);
  await visitor.close();
});

test("Your data shows the world of a link that names a built-in one first", async ({ page, site }) => {
  const link = `#domain=tiger,coin.POMDP&learner=markov&steps=1000&trials=1&view=data&file.coin.POMDP=${packed(coin(0.5))}`;
  await page.goto(site + link);
  await press(button(page, "Keep and edit it"));
  await expect(page.getByText("Change a number, and the run starts again.")).toBeVisible();
  await page.reload();
  await expect(editor(page)).toHaveValue(coin(0.5));
  await finished(page);
});
