import { button, expect, finished, press, psr, setField, test } from "./helpers";
import {
  chartRows,
  chooseSweep,
  holdJobsFrom,
  line,
  numberIn,
  retype,
  runPanel,
  savedChart,
  summary,
} from "./run-panel";

const savedSvg = async (page) => String(await savedChart(page, runPanel(page), "SVG"));
/** How each line or swatch is drawn: its colour and its dashes. */
const strokes = (groups) =>
  groups.evaluateAll((all) =>
    all.map((group) => `${group.style.color} ${group.querySelector(".line").getAttribute("stroke-dasharray")}`),
  );

test("the page opens running, and its curve falls", async ({ page, site }) => {
  await page.goto(site);
  await finished(page);
  await expect(page).toHaveURL(/#v=3&domain=float-reset&learner=cg,stream,markov&steps=100000&/);
  await expect(page.locator(".introduction")).toContainText(/\w/);
  const rows = await chartRows(page, runPanel(page), "Constrained gradient");
  expect(rows.at(-1)[1]).toBeLessThan(rows[0][1] / 20);
  await expect(line(runPanel(page), "Constrained gradient, online")).toBeVisible();
  await expect(runPanel(page).getByText("no memory")).toBeVisible();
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
  const [steps, mean, low, high] = (await chartRows(page, runPanel(page), "Constrained gradient")).at(-1);
  expect(steps).toBe(2000);
  expect(mean).toBeCloseTo((first + second) / 2, 12);
  // For two trials, one standard error either way reaches exactly the two values.
  expect(low).toBeCloseTo(Math.min(first, second), 12);
  expect(high).toBeCloseTo(Math.max(first, second), 12);

  const readout = runPanel(page).getByRole("slider");
  await readout.press("Home");
  await expect(readout).toHaveAttribute("aria-valuetext", /^Steps of data: 1,000; Constrained gradient \d/);
  await button(runPanel(page), "Table").click();
  await expect(runPanel(page).getByRole("rowheader", { name: "2,000" })).toBeVisible();

  const svg = String(await savedChart(page, runPanel(page), "SVG"));
  expect(svg).toContain('stroke="rgb(11, 102, 176)"');
  expect(svg).not.toMatch(/NaN|var\(|class=/);
  const png = await savedChart(page, runPanel(page), "PNG");
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(1500);
});

test("a pinned curve stays beside the next, named by what differs", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=tiger&learner=cg,markov&steps=3000&trials=2`);
  await finished(page);
  const before = await chartRows(page, runPanel(page), "Constrained gradient");
  await button(page, "Pin").click();
  await button(page, "Settings of cg").click();
  await setField(page, "cg.window", 100);
  await expect(summary(page)).toContainText("Histories kept 1000");
  await finished(page);
  expect(await chartRows(page, runPanel(page), "Constrained gradient, Histories kept 1000 (pin 1)")).toEqual(before);
  await expect(runPanel(page).locator('[data-series$="(pin 1)"]')).toHaveCount(1);
  await button(page, "Remove pin 1").click();
  await expect(runPanel(page).locator('[data-series$="(pin 1)"]')).toHaveCount(0);
});

test("two pins of one learner have different marks", async ({ page, site }) => {
  for (const seed of [1, 2, 3]) {
    await page.goto(`${site}#domain=tiger&learner=cg&steps=2000&trials=1&measure=abs_1&seed=${seed}`);
    await finished(page);
    await press(button(page, "Pin"));
  }
  const marks = runPanel(page).locator("[data-series] .mark");
  expect(new Set(await marks.evaluateAll((all) => all.map((mark) => mark.getAttribute("d")))).size).toBe(3);
});

test("only the thick lines are named at their ends, and the choice of trial names the swept setting", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#domain=tiger&learner=cg&steps=2000&trials=1&sweep=cg.window:100,200`);
  await finished(page);
  await expect(runPanel(page).locator(".naming")).toHaveText(["Constrained gradient"]);
  await expect(page.getByLabel("Learner shown")).toContainText("Constrained gradient, Histories kept 200");
});

test("a pin is drawn after Reset, until the run has repeated it", async ({ page, site }) => {
  await page.goto(`${site}#domain=tiger&learner=cg&steps=2000&trials=1`);
  await finished(page);
  await press(button(page, "Pin"));
  await press(button(page, "Reset"));
  const pinned = line(runPanel(page), "Constrained gradient (pin 1)");
  await expect(pinned).toHaveCount(1);
  await press(button(page, "Run"));
  await finished(page);
  await expect(pinned).toHaveCount(0);
});

test("a pin names its learner and its world in a saved chart, and stays under a sweep", async ({ page, site }) => {
  await page.goto(`${site}#domain=tiger&learner=cg,markov&steps=2000&trials=1`);
  await finished(page);
  const [, final] = (await chartRows(page, runPanel(page), "Last k steps")).at(-1);
  await press(button(page, "Pin"));
  await page.getByLabel("World", { exact: true }).selectOption("paint");
  await expect(page).toHaveURL(/domain=paint/);
  await finished(page);
  const svg = await savedSvg(page);
  const words = svg.replace(/<\/?tspan[^>]*>/g, "");
  for (const learner of ["Constrained gradient", "Last k steps"])
    expect(words).toContain(`>${learner}, Tiger (pin 1)<`);

  await page.goto(`${site}#domain=paint&learner=cg,markov&steps=2000&trials=1&sweep=cg.window:100,200`);
  const swept = "Constrained gradient, Tiger, Histories kept 1000 (pin 1)";
  await expect(line(runPanel(page), swept)).toHaveCount(1);
  expect((await chartRows(page, runPanel(page), swept)).map(([x]) => x)).toEqual([1000]);
  const level = await chartRows(page, runPanel(page), "Last k steps, Tiger (pin 1)");
  expect(level.map(([x, y]) => [x, y])).toEqual([100, 200].map((x) => [x, final]));
});

test.describe("with two trials of ten done", () => {
  const UNFINISHED = "unfinished: 2 of 10 trials done";
  const LINK = "#domain=tiger&learner=cg&steps=2000&trials=10";
  test.beforeEach(async ({ page, site }) => {
    await page.addInitScript(holdJobsFrom, 2);
    await page.goto(site + LINK);
    await expect(
      summary(page)
        .getByTitle(/over 2 trials/)
        .first(),
    ).toBeVisible();
  });

  test("the table, the chart and its exports say so, and so does a pin that is cut short", async ({ page }) => {
    const heading = summary(page).getByRole("columnheader").first();
    await expect(heading).toContainText(UNFINISHED);
    await press(button(page, "Pin"));
    await press(button(page, "Cancel"));
    await expect(page.getByRole("status")).toHaveText("Cancelled");
    await expect(heading).toContainText(UNFINISHED);
    await expect(summary(page).getByRole("rowheader").first()).toContainText("(2 of 10 trials)");
    expect(await savedSvg(page)).toContain(UNFINISHED);
    expect((await chartRows(page, runPanel(page), "Constrained gradient")).at(-1)[4]).toBe(2);

    await page.evaluate(() => window.releaseJobs());
    await setField(page, "seed", 2);
    await finished(page);
    await expect(heading).toContainText("means of 10 trials");
    await expect(line(runPanel(page), `Constrained gradient, Seed 1 (pin 1, ${UNFINISHED})`)).toHaveCount(1);
  });

  test("on a phone the chart says so clear of its lines and its other words", async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    const overlaps = (words) => {
      const own = words.getBoundingClientRect();
      return [...words.ownerSVGElement.querySelectorAll(".data, text")].filter((other) => {
        const box = other.getBoundingClientRect();
        return other !== words && box.top < own.bottom && own.top < box.bottom;
      }).length;
    };
    await expect.poll(() => runPanel(page).locator("text", { hasText: UNFINISHED }).evaluate(overlaps)).toBe(0);
  });

  test("a pin is whole once its run has gone on to the end", async ({ page }) => {
    await press(button(page, "Pin"));
    await page.evaluate(() => window.releaseJobs());
    await finished(page);
    const whole = await chartRows(page, runPanel(page), "Constrained gradient");
    await setField(page, "seed", 2);
    await expect(page).toHaveURL(/seed=2&/);
    expect(await chartRows(page, runPanel(page), "Constrained gradient, Seed 1 (pin 1)")).toEqual(whole);
  });
});

test("the error with no memory follows a swept episode length", async ({ page, site }) => {
  const link = "#domain=cheese&learner=markov&markov.order=0&steps=50000&trials=1&sweep=episode_length:2,20";
  await page.goto(site + link);
  await finished(page);
  // This learner is the baseline itself.
  const errors = async (label) => (await chartRows(page, runPanel(page), label)).map(([x, y]) => [x, y]);
  await expect.poll(() => errors("no memory")).toEqual(await errors("Last k steps"));
  await press(button(page, "By steps"));
  await expect(runPanel(page).locator('[data-series^="no memory, "]')).toHaveCount(2);
});

test("a swatch is drawn like its line on either axis, and the axis is in the link", async ({ page, site }) => {
  await page.goto(`${site}#domain=tiger&learner=cg,markov&steps=2000&trials=1&measure=abs_1&sweep=cg.window:100,200`);
  await finished(page);
  const [lines, swatches] = [runPanel(page).locator("[data-series]"), summary(page).locator(".series")];
  const [swept, unswept] = await strokes(lines);
  expect(await strokes(swatches)).toEqual([swept, swept, unswept]);

  await press(button(page, "By steps"));
  await expect(lines).toHaveCount(3);
  expect(await strokes(swatches)).toEqual(await strokes(lines));
  expect(await strokes(page.locator(".learners .series"))).toEqual([unswept]);
  await page.reload();
  await expect(line(runPanel(page), "Constrained gradient, 200")).toHaveCount(1);
});

test("swept values that are unclear or out of range stay in their box, with the reason", async ({ page, site }) => {
  await page.goto(`${site}#domain=tiger&learner=cg&steps=2000&trials=1&sweep=cg.window:100,200`);
  await finished(page);
  const values = page.getByLabel("Swept values");
  for (const [typed, reason] of [
    ["2,500,10,250", /“2,500,10,250” could be one number or several/],
    ["5, 50", /cg\.window cannot be “5”/],
  ]) {
    await retype(page, values, `${typed}\n`);
    await expect(page.getByRole("alert")).toHaveText(reason);
    await expect(page).toHaveURL(/sweep=cg\.window:100,200&/);
  }
  await retype(page, values, "2,500, 10,250\n");
  await expect(page).toHaveURL(/sweep=cg\.window:2500,10250&/);
  await expect(values).toHaveValue("2500, 10250");
});

test("a sweep is the x-axis, and each domain has its chart", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=tiger,paint&learner=cg,markov&steps=2000&trials=2`);
  await chooseSweep(page, "cg.window");
  const values = page.getByLabel("Swept values");
  await values.fill("100, 400 200");
  await values.press("Enter");
  await expect(page).toHaveURL(/sweep=cg\.window:100,400,200/);
  await finished(page);
  await expect(runPanel(page).getByRole("figure")).toHaveCount(2);
  expect((await chartRows(page, runPanel(page), "Constrained gradient")).map(([x]) => x)).toEqual([100, 200, 400]);
  await button(page, "By steps").click();
  await expect(line(runPanel(page), "Constrained gradient, 400")).toHaveCount(2);
});

test("a copy of a learner starts from its settings", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=tiger&learner=cg&cg.window=300&steps=2000&trials=1`);
  await button(page, "Settings of cg").click();
  await button(page, "Add a copy").click();
  await expect(page).toHaveURL(/learner=cg,cg~b&.*cg~b\.window=300/);
  await expect(line(runPanel(page), "Constrained gradient b")).toBeVisible();
});

test("an error that no longer falls is remarked on, with what was measured and no cause", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=network&learner=cg&steps=200000&trials=2&cg.max_tests=2`);
  await finished(page);
  const errors = new Map(await chartRows(page, runPanel(page), "Constrained gradient"));
  const note = page.locator(".explanations p", { hasText: "2 of the world's 7 dimensions" });
  await expect(note).toContainText("“Why it fails” tab measures");
  const stated = (await note.textContent()).match(/was (\S+) after 20,000 steps, and (\S+) after 200,000/);
  expect(stated.slice(1).map(numberIn)).toEqual([20_000, 200_000].map((steps) => +errors.get(steps).toPrecision(3)));
});

test("the error of stopping early ends at the trial's own result", async ({ page, site }) => {
  const link = "#v=1&domain=tiger&learner=em&em.states=2&em.iterations=20&steps=2000&trials=1";
  await page.goto(site + link);
  await finished(page);
  const [, final] = (await chartRows(page, runPanel(page), "Expectation-maximisation")).at(-1);
  await page.getByText("what if it stopped early?").click();
  const early = () => chartRows(page, page.locator(".early-stopping"), "Expectation-maximisation");
  await expect.poll(async () => (await early()).at(-1)[1]).toBe(final);
  expect((await early())[0][1]).toBeGreaterThan(final);
});

test("a run that has yet to begin shows the measure that it will be drawn in", async ({ page, site }) => {
  for (const [domain, measure] of Object.entries({ "sample-log": "bits", tiger: "mse", pocman: "bits" })) {
    await page.goto(`${site}#v=1&domain=${domain}&learner=markov&paused=1`);
    await expect(page.getByLabel("Measure", { exact: true })).toHaveValue(measure);
  }
});
