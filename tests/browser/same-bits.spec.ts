import { column } from "./files";
import { button, expect, finished, psr, resultsCsv, singleFileUrl, test, withoutTimes } from "./helpers";

const LINK = "#v=1&domain=cheese,tiger&learner=cg,cg~b,markov&cg~b.window=200&steps=6000&trials=3&seed=7";

async function expectCommandLineTable(page, link) {
  await finished(page);
  const table = await resultsCsv(page);
  expect(table.split("\n").length).toBeGreaterThan(3);
  expect(withoutTimes(table)).toBe(withoutTimes(psr("run", link)));
  return table;
}

for (const workers of [1, 4]) {
  test(`${workers} workers give the table of psr run`, async ({ page, site }) => {
    await page.goto(`${site}?workers=${workers}${LINK}`);
    await expectCommandLineTable(page, LINK);
  });
}

test("the single file gives it from disk, and asks for nothing else", async ({ page }) => {
  const requests = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  await page.goto(singleFileUrl + LINK);
  await expectCommandLineTable(page, LINK);
  expect(requests).toEqual([singleFileUrl]);
});

test("every built-in learner gives the table of psr run", async ({ page, site }) => {
  await page.goto(`${site}#v=1&learner=nobody`);
  const listed = (await page.getByRole("alert").innerText()).match(/learners are: (.*)\./)[1].split(", ");
  // Only the page runs code, which code.spec.ts compares with its built-in twin.
  const learners = listed.filter((name) => name !== "code");
  const link = `#v=1&domain=shuttle&learner=${learners}&steps=3000&trials=1&episode_length=20&policy=reactive`;
  await page.goto(site + link);
  await expectCommandLineTable(page, link);
});

// PocMan has no tables: its steps come from code of its own, and its truth from rollouts.
test("PocMan gives the table of psr run", async ({ page, site }) => {
  const link = "#domain=pocman&learner=markov,cpsr,auto&steps=1000&trials=1&seed=3";
  await page.goto(site + link);
  const table = await expectCommandLineTable(page, link);
  for (const measure of ["abs_1", "abs_4", "bits"]) {
    expect(column(table, measure).map((cell) => Number(cell) > 0)).toEqual([true, true, true]);
  }
});

test("stepping, pausing, slow motion and a change of focus alter nothing", async ({ page, site }) => {
  const link = "#v=1&domain=maze-4x3&learner=cg,markov&steps=60000&trials=3";
  await page.goto(`${site}${link}&paused=1`);
  await expect(page.getByRole("status")).toHaveText("Paused");
  for (let step = 0; step < 3; step++) await button(page, "Step").click();
  await expect(page.locator(".run-status")).toContainText("step 3 / 60,000");

  await page.getByLabel("Speed", { exact: true }).selectOption("slow");
  await button(page, "Run").click();
  await expect(page.locator(".run-status")).toContainText(/step \d\d+ \//);
  await button(page, "Pause").click();
  await page.getByLabel("Speed", { exact: true }).selectOption("full");
  for (const focus of ["markov", "cg"]) {
    // Both clicks come from the page, so that the run cannot finish between them.
    await button(page, "Run").evaluate(async (toggle) => {
      toggle.click();
      await new Promise((resolve) => setTimeout(resolve, 60));
      toggle.click();
    });
    await expect(page.getByRole("status")).toHaveText("Paused");
    await page.getByLabel("Learner shown").selectOption(focus);
  }
  await button(page, "Run").click();
  await expectCommandLineTable(page, link);
});
