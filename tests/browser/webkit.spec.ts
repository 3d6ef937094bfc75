// WebKit is the engine of Safari, and of every browser on an iPad.
import { column, fixture } from "./files";
import { test as base, expect, psr, withoutTimes } from "./helpers";
import { hasWebKit, withWebKit } from "./webkit";

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
const test = base.extend({ webkit: ({}, use) => withWebKit(use) });
test.skip(!hasWebKit, "Install webkit2gtk-driver, xvfb, xauth and dbus-x11.");

const control = (element, words) => `//${element}[@aria-label="${words}" or contains(normalize-space(), "${words}")]`;

async function resultsCsv(webkit) {
  await expect.poll(() => webkit.shownText("[role=status]"), { timeout: 150_000 }).toBe("Finished");
  await webkit.evaluate(() => {
    window.saved = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (file) => resolve(file.text());
    });
  });
  await webkit.press(control("button", "Download CSV"));
  return webkit.evaluate(() => window.saved);
}

test("WebKit gives the table of psr run, and shares its link", async ({ webkit, site }) => {
  const link = "#domain=float-reset&learner=cg,markov,mcts,tpsr,auto&steps=5000&trials=2&seed=4";
  await webkit.goto(site + link);
  expect(withoutTimes(await resultsCsv(webkit))).toBe(withoutTimes(psr("run", link)));

  expect(await webkit.shownText(".menu")).toBeNull();
  await webkit.press(control("button", "Share"));
  await expect.poll(() => webkit.shownText(".menu:popover-open")).toContain("Copy link");
});

test("WebKit draws a lesson, with its formulas and its experiment", async ({ webkit, site }) => {
  await webkit.goto(`${site}#view=lessons`);
  await webkit.press(control("a", "Learning online"));
  await expect.poll(() => webkit.shownText(".stages math")).toBeTruthy();
  await webkit.press(control("a", "Watch the error"));
  await expect.poll(() => webkit.shownText(".chart-area svg")).toContain("Steps of data");
});

test("WebKit keeps a user's file over a reload", async ({ webkit, site }) => {
  const log = fixture("logs/clean.csv");
  await webkit.goto(`${site}#view=data`);
  await webkit.chooseFile('//input[@aria-label="Open a file"]', log);
  await expect.poll(() => webkit.shownText("main")).toContain("240 steps");
  await expect.poll(() => webkit.shownText("[role=status]"), { timeout: 150_000 }).toBe("Finished");
  expect(await webkit.shownText("dl.questions")).toContain(JSON.parse(psr("analyse", log)).questions[0].effect_words);
  await webkit.press(control("button", "Compare learners"));
  await expect.poll(() => webkit.shownText(".run-panel")).toBeTruthy();
  await resultsCsv(webkit);

  await webkit.reload();
  await expect.poll(() => webkit.shownText('[aria-label="Your files"]')).toContain("clean.csv");
  const [table, link] = [await resultsCsv(webkit), await webkit.evaluate(() => location.href)];
  expect(column(table, "bits")).toEqual(column(psr("run", link, "--domain", log), "bits"));
});
