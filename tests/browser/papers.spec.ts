import { expectAccessible } from "./axe";
import { button, expect, finished, press, psr, resultsCsv, test, withoutTimes } from "./helpers";
import { holdJobsFrom, numberIn } from "./run-panel";

test("Papers reruns Table 1, and lands near the published figures beside it", async ({ page, site }) => {
  await page.goto(`${site}#v=1&paused=1`);
  await page.getByRole("link", { name: "Papers" }).click();
  await button(page, "Run").click();
  await finished(page);
  const rows = page.getByRole("region", { name: /^Constrained gradient/ }).locator("tbody tr");
  await expect(rows).toHaveCount(8);
  for (const row of await rows.all()) {
    const [chosen, correct] = (await row.locator(".beside").allTextContents()).map((cell) =>
      cell.split(", published: ").map(Number),
    );
    expect(Math.abs(chosen[0] - chosen[1])).toBeLessThanOrEqual(1.6);
    expect(correct[0]).toBeGreaterThanOrEqual(correct[1] - 1);
  }
});

test("a figure is drawn as it goes, and waits while another is on show", async ({ page, site }) => {
  await page.goto(`${site}#view=papers&study=figure-2005&size=full`);
  await expect(page.getByRole("figure")).toHaveCount(8);
  await expect(page.locator('[data-series="Constrained gradient"]').first()).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("Running");
  await button(page, "Leaderboard").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Every learner");
  await button(page, "2005 · Figure 1").click();
  await expect(page.getByRole("status")).toHaveText("Paused");
  await expect(page.locator('[data-series="Constrained gradient"]').first()).toBeVisible();
});

test("a rerun that is not on show holds no worker, and goes on from its finished trials", async ({ page, site }) => {
  await page.addInitScript(holdJobsFrom, 2);
  await page.goto(`${site}?workers=2#view=papers&study=table-2005`);
  await expect(page.locator(".run-status")).toContainText("2 / 320 runs");
  const table = await resultsCsv(page);
  for (const name of ["2005 · Figure 1", "2016 · Figure 1", "Leaderboard"]) {
    await press(button(page, name));
    await expect(page.locator(".run-status")).toContainText(/Running.*2 \/ (?!320)/);
  }
  await press(button(page, "2005 · Table 1"));
  await expect(page.getByRole("status")).toHaveText("Paused");
  // The query worker and the idle ones.
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(1 + 3);
  await page.evaluate(() => window.releaseJobs());
  await press(button(page, "Run"));
  await finished(page);
  const rows = (await resultsCsv(page)).split("\n");
  expect(rows).toEqual(expect.arrayContaining(table.split("\n")));
  expect(rows.filter(Boolean)).toHaveLength(1 + 320);
});

test("a full rerun outlives every way of leaving it", async ({ page, site }) => {
  await page.goto(`${site}#view=papers&study=figure-2005&size=full`);
  await expect(button(page, "Download CSV")).toBeEnabled();
  await press(button(page, "Cancel"));
  await expect(page.getByRole("status")).toHaveText("Cancelled");
  const table = await resultsCsv(page);
  const [quick, full] = [button(page, "100,000 steps, 3 trials"), button(page, "1,000,000 steps, 10 trials")];
  const papers = page.getByRole("link", { name: "Papers", exact: true });
  const leave = async (control) => {
    await press(control);
    await expect(page.getByRole("status")).not.toHaveText("Cancelled");
  };
  const detours = [
    [quick, () => press(full)],
    [quick, () => page.goBack()],
    [button(page, "2005 · Table 1"), () => press(button(page, "2005 · Figure 1"))],
    [page.getByRole("link", { name: "the eight worlds" }), () => press(papers)],
    [page.getByRole("link", { name: "PSR Playground" }), () => press(papers)],
  ] as const;
  for (const [control, comeBack] of detours) {
    await leave(control);
    await comeBack();
    await expect(page.getByRole("status")).toHaveText("Cancelled");
    await expect(page).toHaveURL(/study=figure-2005&size=full/);
    expect(await resultsCsv(page)).toBe(table);
  }
});

test("Back from the full size leads to the quick one, and Forward finds the rerun as it was", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#view=papers`);
  await expect(page.getByRole("status")).toHaveText("Running");
  await press(button(page, "1,000,000 steps, 10 trials"));
  await expect(page.locator(".run-status")).toContainText("/ 160 runs");
  await page.goBack();
  await expect(page.locator(".run-status")).toContainText("/ 320 runs");
  await page.goForward();
  await expect(page.locator(".run-status")).toContainText("/ 160 runs");
  await expect(page.getByRole("status")).toHaveText("Paused");
});

test("the leaderboard handicaps no baseline, and says where EM stops", async ({ page, site }) => {
  await page.goto(`${site}#view=papers&study=leaderboard&paused=1`);
  await expect(page.getByText("Expectation-maximisation is stopped at 100 iterations")).toBeVisible();
  const link = await page.getByRole("link", { name: "the eight worlds" }).getAttribute("href");
  for (const setting of ["em.iterations=100", "markov.order=auto", "episode_length=none"]) {
    expect(link.split("&")).toContain(setting);
  }
});

test("the engine accepts every study at every size", async ({ page, site }) => {
  for (const study of ["table-2005", "figure-2005", "figure-2016", "leaderboard"]) {
    for (const size of ["quick", "full"]) {
      await page.goto("about:blank");
      await page.goto(`${site}#view=papers&study=${study}&size=${size}&paused=1`);
      await expect(page.getByRole("status"), `${study}, ${size}`).toHaveText("Paused");
    }
  }
});

test("the 2016 figure runs its worlds in turn, as the command line does", async ({ page, site }) => {
  await page.goto(`${site}#view=papers&study=figure-2016`);
  const hallway = page.getByRole("figure", { name: "Four-step error on Hallway2" });
  await expect(hallway.locator("[data-series]")).toHaveCount(6, { timeout: 150_000 });
  await button(page, "Cancel").click();
  await expect(page.getByRole("status")).toHaveText("Cancelled");
  const cheeseChart = page.getByRole("figure", { name: "Four-step error on Cheese Maze" });
  await expect(cheeseChart.getByText("10", { exact: true })).toBeVisible();
  await expect(cheeseChart.getByText("30", { exact: true }), "Cheese's axis ends near its own sizes").toHaveCount(0);
  // Six learners and two trials, at five sizes on Cheese and three on each of the others.
  const [, done] = (await page.locator(".run-status").innerText()).match(/(\d+) \/ 132 runs/);
  expect(Number(done)).toBeGreaterThan(60);
  const cheese = await page.getByRole("link", { name: "Cheese Maze" }).getAttribute("href");
  expect(cheese).toMatch(/&steps=20000&.*&mcts\.legal=10&.*mcts\.length=2&/);
  expect(cheese).toMatch(/&tpsr~textbook\.textbook=1&/);
  const table = withoutTimes(await resultsCsv(page));
  const expected = withoutTimes(psr("run", cheese));
  expect(table.slice(0, expected.length)).toBe(expected);
  expect(table.match(/^domain,/gm)).toHaveLength(1);
});

test("the leaderboard ranks every learner by the geometric mean of its errors", async ({ page, site }) => {
  await page.goto(`${site}#view=papers&study=leaderboard`);
  // The weakest learners finish first, and that must not put them at the top.
  const leader = page.getByRole("region", { name: "Leaderboard" }).locator("tbody tr").first();
  await expect(leader).toContainText(/^\s*Automatic–/);
  await expect(page.getByRole("region", { name: "Leaderboard" })).not.toContainText("–", { timeout: 170_000 });
  await button(page, "Cancel").click();
  await expect(page.getByRole("status")).toHaveText("Cancelled");
  const rows = await page.getByRole("region", { name: "Leaderboard" }).locator("tbody tr").allInnerTexts();
  const figures = rows.map((row) => {
    const [, overall, , ...errors] = row.trim().split("\t");
    return [overall, ...errors].map(numberIn);
  });
  expect(figures.length).toBeGreaterThan(9);
  for (const [place, [overall, ...errors]] of figures.entries()) {
    expect(errors).toHaveLength(8);
    expect(errors.reduce((product, error) => product * error) ** (1 / 8) / overall).toBeCloseTo(1, 1);
    expect(overall).toBeGreaterThanOrEqual(figures[place - 1]?.[0] ?? 0);
  }
});

test("Papers opens from a playground whose settings are refused", async ({ page, site }) => {
  await page.goto(`${site}#domain=pocman&learner=cg`);
  await expect(page.getByRole("status")).toHaveText("Not run");
  await page.getByRole("link", { name: "Papers" }).click();
  await expect(page.getByRole("status")).toHaveText("Running");
});

test("a table says that it is unfinished, and our TPSR is named as improved", async ({ page, site }) => {
  for (const study of ["table-2005", "leaderboard"]) {
    await page.goto(`${site}#view=papers&study=${study}&size=full&paused=1`);
    await expect(page.getByText(/These figures are unfinished: 0 of \d+ trials done/)).toBeVisible();
  }
  await page.goto(`${site}#view=papers&study=figure-2016&size=quick`);
  await expect(page.getByText("Spectral (TPSR) improved").first()).toBeVisible({ timeout: 120_000 });
});

test("a claim is shown by its experiment, its repair adds a line, and both outlive a reload", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#view=papers&study=figure-2016&paused=1`);
  const claims = page.getByRole("region", { name: "The paper’s claims" });
  const row = claims.getByRole("listitem").filter({ hasText: "The search beats the other methods" });
  await expect(row).toContainText("Does not hold");
  await press(row.getByRole("button", { name: /^Show it/ }));
  await expect(page.getByRole("heading", { level: 1 })).toContainText("The search beats the other methods");
  await press(button(page, "Run"));
  await finished(page);
  await expect(page.locator("[data-series]")).toHaveCount(2);

  const repair = page.getByRole("switch", { name: /^Apply the repair/ });
  await press(repair);
  await expect(page.getByText("the same search leads at 20 and 50")).toBeVisible();
  await expect(page).toHaveURL(/claim=search-wins&repair=1/);
  await page.goBack();
  await expect(repair).not.toBeChecked();
  await expect(page.getByRole("status")).toHaveText("Finished");
  await page.goForward();
  await expect(repair).toBeChecked();
  await page.reload();
  await expect(repair).toBeChecked();
  await press(button(page, "Run"));
  await expect(page.locator('[data-series="Tree search denoised"]')).toBeVisible();
  await expectAccessible(page);

  await press(page.getByRole("link", { name: "The full measurements, in the manual" }));
  await expect(page.getByRole("heading", { name: "What each change is worth" })).toBeInViewport();
  await page.goBack();
  await press(page.getByRole("link", { name: "Back to 2016 · Figure 1" }));
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Does tree search find a better state");
});

test("a link may name a claim alone, and an unknown claim is reported", async ({ page, site }) => {
  await page.goto(`${site}#view=papers&claim=em-converged&repair=1&paused=1`);
  await expect(page.getByRole("switch")).toBeChecked();
  await expect(button(page, "2016 · Figure 1")).toHaveAttribute("aria-pressed", "true");
  await page.goto(`${site}#view=papers&study=table-2005&claim=nothing&paused=1`);
  await expect(page.getByRole("alert")).toContainText("“nothing”");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Which core tests are found");
});
