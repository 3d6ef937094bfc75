import { button, expect, finished, press, resultsCsv, setField, test, withoutTimes } from "./helpers";
import { runPanel, summary } from "./run-panel";

const SMALL = "#v=1&domain=tiger&learner=cg&steps=3000&trials=2";

test("a changed setting is in the address, and a friend who opens it gets the same numbers", async ({ page, site }) => {
  await page.goto(site + SMALL);
  await finished(page);
  const before = withoutTimes(await resultsCsv(page));
  await button(page, "Settings of cg").click();
  await setField(page, "cg.window", 300);
  await expect(page).toHaveURL(/&cg\.window=300&/);
  await finished(page);
  const after = withoutTimes(await resultsCsv(page));
  expect(after).not.toBe(before);

  const friend = await page.context().newPage();
  await friend.goto(page.url());
  await finished(friend);
  expect(withoutTimes(await resultsCsv(friend))).toBe(after);

  await page.goBack();
  await finished(page);
  expect(withoutTimes(await resultsCsv(page))).toBe(before);
  await page.goForward();
  await expect(page.getByLabel("Histories kept")).toHaveValue("300");
});

const DAMAGED = {
  "#v=1&stpes=10": /stpes.*steps/,
  "#v=1&cg.rate=NaN": /cg\.rate.*NaN.*0 to 1/,
  "#v=1&trials=-3": /trials.*-3.*1 to/,
  "#v=4&anything=1": /v=4.*newer/,
  "#v=1&domain=<img src=x>": /<img src=x>.*tiger/,
  "#v=1&sweep=cg.window": /sweep/,
  "#v=1&view=nowhere": /view.*papers/,
  "#v=1&measure=beauty": /measure.*abs_1/,
  "#v=1&learner=cg,markov&trials=10000": /20,000 runs.*5,000/,
};

test("a damaged link says which key is wrong, and runs nothing in its place", async ({ page, site }) => {
  await page.goto(site + SMALL);
  await finished(page);
  for (const [link, reason] of Object.entries(DAMAGED)) {
    await page.goto(site + link);
    await expect(page.getByRole("alert")).toHaveText(reason);
    await expect(page.getByRole("status")).toHaveText("Not run");
    await expect(page.locator("[data-series], main img")).toHaveCount(0);
    expect(decodeURIComponent(new URL(page.url()).hash)).toBe(link);
  }
});

test("a value that is refused stays in its field with the reason, and the results stay", async ({ page, site }) => {
  await page.goto(site + SMALL);
  await finished(page);
  await setField(page, "steps", "lots");
  await expect(page.getByRole("alert")).toHaveText(/steps.*lots.*whole number/);
  await expect(page).toHaveURL(/steps=3000/);
  await expect(page.getByRole("status")).toHaveText("Finished");
  await setField(page, "steps", "12,000");
  await expect(page).toHaveURL(/steps=12000/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a learner that cannot run on a world is left out, with the reason, and the others run", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#domain=tiger&learner=cg,markov&steps=2000&trials=1&focus=cg`);
  await page.getByLabel("World", { exact: true }).selectOption("pocman");
  await expect(runPanel(page)).toContainText(/cg cannot run on pocman/);
  await finished(page);
  await expect(summary(page).getByRole("rowheader")).toHaveText(["Last k steps"]);
  await expect(page.getByRole("checkbox", { name: "Constrained gradient", exact: true })).toBeChecked();
  await expect(page.locator(".learners .swatch")).toHaveCount(1);
  await expect(page.getByLabel("Measure", { exact: true })).toHaveValue("bits");
  await expect(page.locator(".latest-step")).toHaveAttribute("data-steps", /\d/);

  await page.getByLabel("World", { exact: true }).selectOption("tiger");
  await expect(summary(page).getByRole("rowheader")).toHaveText(["Constrained gradient", "Last k steps"]);
  await expect(runPanel(page)).not.toContainText("cannot run");
});

test("the controls of a refused link show its defaults, and can mend it", async ({ page, site }) => {
  await page.goto(`${site}#domain=pocman&learner=cg&steps=2000&trials=1`);
  await expect(page.getByRole("alert")).toHaveText(/cg cannot run on pocman/);
  await expect(page.getByLabel("Seed", { exact: true })).toHaveValue("1");
  await press(page.getByRole("checkbox", { name: "Last k steps", exact: true }));
  await finished(page);
  await expect(page).toHaveURL(/learner=cg,markov&/);
});

test("seed=random gives each visitor a seed, which the address then names", async ({ page, site }) => {
  const seeds = new Set();
  for (let visit = 0; visit < 3; visit++) {
    await page.goto(`${site}${SMALL}&seed=random`);
    await expect(page).toHaveURL(/seed=\d+/);
    seeds.add(page.url().match(/seed=(\d+)/)[1]);
  }
  expect(seeds.size).toBe(3);
});

test("a link hides and locks controls", async ({ page, site }) => {
  await page.goto(`${site}${SMALL}&hide=trials,sweep&lock=domain,cg.window`);
  await button(page, "Settings of cg").click();
  await expect(page.getByLabel("World", { exact: true })).toBeDisabled();
  await expect(page.getByLabel("Histories kept")).toBeDisabled();
  await expect(page.getByLabel("Condition threshold")).toBeEnabled();
  await expect(page.locator('[data-key="trials"], .sweep')).toHaveCount(0);
});
