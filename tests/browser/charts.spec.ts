import { button, expect, finished, psr, saved, setField, test } from "./helpers";

const stage = (page) => page.getByRole("region", { name: "The run" });
const line = (scope, label) => scope.locator(`[data-series="${label}"]`);

async function chartRows(page, scope, label) {
  const text = String(await saved(page, button(scope, "Save chart as CSV").first()));
  const rows = text.split("\n").filter((row) => row.startsWith(`${label},`));
  return rows.map((row) =>
    row
      .slice(label.length + 1)
      .split(",")
      .map(Number),
  );
}

test("the page opens running, and its curve falls", async ({ page, site }) => {
  await page.goto(site);
  await finished(page);
  await expect(page).toHaveURL(/#v=1&domain=float-reset&learner=cg,markov&steps=100000/);
  const rows = await chartRows(page, stage(page), "Constrained gradient");
  expect(rows.at(-1)[1]).toBeLessThan(rows[0][1] / 20);
  await expect(line(stage(page), "Constrained gradient, online")).toBeVisible();
  await expect(stage(page).getByText("no memory")).toBeVisible();
  await expect(page.getByRole("main")).toContainText("reset, see");
});

test("a chart shows the mean and standard error of the trials, by keyboard too, and exports", async ({
  page,
  site,
}) => {
  const link = "#v=1&domain=tiger&learner=cg&steps=2000&trials=2";
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(site + link);
  await finished(page);
  const cells = psr("run", link)
    .split("\n")
    .map((row) => row.split(","));
  const [first, second] = cells.filter((row) => row[4] === "2000").map((row) => Number(row[7]));
  const [steps, mean, low, high] = (await chartRows(page, stage(page), "Constrained gradient")).at(-1);
  expect(steps).toBe(2000);
  expect(mean).toBeCloseTo((first + second) / 2, 12);
  // For two trials, one standard error either way reaches exactly the two values.
  expect(low).toBeCloseTo(Math.min(first, second), 12);
  expect(high).toBeCloseTo(Math.max(first, second), 12);

  const readout = stage(page).getByRole("slider");
  await readout.press("Home");
  await expect(readout).toHaveAttribute("aria-valuetext", /^Steps of data: 1,000; Constrained gradient \d/);
  await button(stage(page), "Table").click();
  await expect(stage(page).getByRole("rowheader", { name: "2,000" })).toBeVisible();

  const svg = String(await saved(page, button(stage(page), "Save chart as SVG")));
  expect(svg).toContain('stroke="rgb(11, 102, 176)"');
  expect(svg).not.toMatch(/NaN|var\(|class=/);
  const png = await saved(page, button(stage(page), "Save chart as PNG"));
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(1500);
});

test("a pinned curve stays beside the next, named by what differs", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=tiger&learner=cg,markov&steps=3000&trials=2`);
  await finished(page);
  const before = await chartRows(page, stage(page), "Constrained gradient");
  await button(page, "Pin").click();
  await button(page, "Settings of cg").click();
  await setField(page, "cg.window", 100);
  await expect(page.getByRole("list", { name: "Pinned runs" })).toContainText("Histories kept 1000");
  await finished(page);
  expect(await chartRows(page, stage(page), '"Constrained gradient, pin 1"')).toEqual(before);
  await expect(stage(page).locator('[data-series$="pin 1"]')).toHaveCount(1);
  await button(page, "Remove pin 1").click();
  await expect(stage(page).locator('[data-series$="pin 1"]')).toHaveCount(0);
});

test("a sweep is the x-axis, and each domain has its chart", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=tiger,paint&learner=cg,markov&steps=2000&trials=2`);
  await page.getByLabel("Sweep", { exact: true }).selectOption("cg.window");
  const values = page.getByLabel("Swept values");
  await values.fill("100, 400 200");
  await values.press("Enter");
  await expect(page).toHaveURL(/sweep=cg\.window:100,400,200/);
  await finished(page);
  await expect(stage(page).getByRole("figure")).toHaveCount(2);
  expect((await chartRows(page, stage(page), "Constrained gradient")).map(([x]) => x)).toEqual([100, 200, 400]);
  await button(page, "By steps").click();
  await expect(line(stage(page), "Constrained gradient, 400")).toHaveCount(2);
});

test("a copy of a learner starts from its settings", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=tiger&learner=cg&cg.window=300&steps=2000&trials=1`);
  await button(page, "Settings of cg").click();
  await button(page, "Add a copy").click();
  await expect(page).toHaveURL(/learner=cg,cg~b&.*cg~b\.window=300/);
  await expect(line(stage(page), "Constrained gradient b")).toBeVisible();
});

test("odd results are explained beside the chart", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=network&learner=cg&steps=200000&trials=2&cg.max_tests=2`);
  await expect(stage(page)).toContainText(/levelled off: on average 2 of the world's 7 dimensions/);
});

test("the error of stopping early ends at the trial's own result", async ({ page, site }) => {
  const link = "#v=1&domain=tiger&learner=em&em.states=2&em.iterations=20&steps=2000&trials=1";
  await page.goto(site + link);
  await finished(page);
  const [, final] = (await chartRows(page, stage(page), "Expectation-maximisation")).at(-1);
  await page.getByText("what if it stopped early?").click();
  const early = () => chartRows(page, page.locator(".anytime"), "Expectation-maximisation");
  await expect.poll(async () => (await early()).at(-1)[1]).toBe(final);
  expect((await early())[0][1]).toBeGreaterThan(final);
});

test("a run that has yet to begin shows the measure that it will be drawn in", async ({ page, site }) => {
  for (const [domain, measure] of Object.entries({ "sample-log": "bits", tiger: "mse", pocman: "bits" })) {
    await page.goto(`${site}#v=1&domain=${domain}&learner=markov&paused=1`);
    await expect(page.getByLabel("Measure", { exact: true })).toHaveValue(measure);
  }
});
