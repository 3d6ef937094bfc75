import { region } from "./classroom";
import { button, expect, finished, press, psr, resultsCsv, test, withoutTimes } from "./helpers";
import { field, holdJobsFrom, openTab, retype, runPanel } from "./run-panel";

const tab = (page, name) => page.getByRole("link", { name, exact: true });

test("Step and a slower speed replay the trial in focus, and the results stay", async ({ page, site }) => {
  await page.goto(`${site}#domain=tiger&learner=cg,markov&steps=20000&trials=3`);
  await finished(page);
  // With its times, which no second run would repeat.
  const table = await resultsCsv(page);
  const [progress, speed] = [page.locator(".run-status"), page.getByLabel("Speed", { exact: true })];
  for (const step of [1, 2]) {
    await press(button(page, "Step"));
    await expect(progress).toContainText(`step ${step} / 20,000`);
  }
  await expect(page.getByRole("status")).toHaveText("Finished");
  expect(await resultsCsv(page)).toBe(table);
  await press(button(page, "Run"));
  await expect(progress).toContainText("6 / 6 runs");

  await speed.selectOption("stepwise");
  await expect(progress).toContainText(/replay: step [1-9]\d? \//);
  await press(button(page, "Cancel"));
  await expect(progress).toContainText("6 / 6 runs");
  await expect(page.getByRole("status")).toHaveText("Finished");
  expect(await resultsCsv(page)).toBe(table);
});

test("a learner that is ticked again has its settings and its sweep, and so has a copy", async ({ page, site }) => {
  const sweep = "sweep=cg.rate:0.5,1";
  await page.goto(`${site}#domain=tiger&learner=markov,cg,cg~b&cg.window=300&cg~b.window=50&${sweep}&paused=1`);
  await expect(page.getByRole("status")).toHaveText("Paused");
  const before = page.url();
  for (const learners of [
    ["markov,cg~b", "markov"],
    ["markov,cg", "markov,cg,cg~b"],
  ]) {
    for (const [index, name] of ["Constrained gradient", "Constrained gradient b"].entries()) {
      await press(page.getByRole("checkbox", { name, exact: true }));
      await expect(page).toHaveURL(new RegExp(`learner=${learners[index]}&`));
    }
  }
  expect(page.url()).toBe(before);
});

test("a remembered setting comes back under a lock only if it is the class link's own", async ({ page, site }) => {
  const toggle = async (learners) => {
    await press(page.getByRole("checkbox", { name: "Constrained gradient", exact: true }));
    await expect(page).toHaveURL(new RegExp(`learner=${learners}&`));
  };
  for (const [earlier, restriction, window] of [
    ["", "lock=cg", 1000],
    ["", "hide=cg", 1000],
    ["lock=cg", "lock=cg", 300],
  ]) {
    await page.goto(`${site}#learner=markov,cg&cg.window=300&sweep=cg.rate:0.5,1&paused=1&${earlier}`);
    await toggle("markov");
    await page.goto(`${site}#learner=markov&paused=1&${restriction}`);
    await toggle("markov,cg");
    expect(page.url()).toContain(`cg.window=${window}&`);
    expect(page.url().includes("sweep=")).toBe(earlier === restriction);
  }
});

for (const [state, control] of [["Cancelled", "Cancel"], ["Paused", "Pause"], ["Running"]]) {
  test(`a run that is ${state.toLowerCase()} keeps its finished trials over a change of world`, async ({
    page,
    site,
  }) => {
    const link = "#domain=tiger&learner=cg&steps=2000&trials=6";
    await page.addInitScript(holdJobsFrom, 2);
    await page.goto(site + link);
    await expect(runPanel(page)).toContainText("2 of 6 trials done");
    if (control) await press(button(page, control));
    // With its times, which no second run would repeat.
    const table = await resultsCsv(page);
    await page.getByLabel("World", { exact: true }).selectOption("paint");
    await expect(runPanel(page).getByRole("figure", { name: /Paint/ })).toBeVisible();
    await page.goBack();
    await expect(runPanel(page).getByRole("figure", { name: /Tiger/ })).toBeVisible();
    await expect(page.getByRole("status")).toHaveText(state);
    expect(await resultsCsv(page)).toBe(table);
    if (state === "Cancelled") return;

    await page.evaluate(() => window.releaseJobs());
    if (control) await press(button(page, "Run"));
    await finished(page);
    const whole = await resultsCsv(page);
    expect(whole).toContain(table);
    expect(withoutTimes(whole)).toBe(withoutTimes(psr("run", link)));
  });
}

test("a question outlasts its tab, and a change of focus, view, setting or world", async ({ page, site }) => {
  await page.goto(`${site}#domain=tiger,paint&learner=cg,markov&steps=2000&trials=1&panel=ask`);
  await finished(page);
  const ask = region(page, "Ask the model");
  await press(button(ask, "Add to history"));
  await press(button(ask, "Add to test"));
  const truth = ask.getByRole("definition").last();
  const expectAnswer = async () => {
    await finished(page);
    await ask.scrollIntoViewIfNeeded();
    await expect(truth).toHaveText("0.745");
  };
  await expectAnswer();

  await openTab(page, "World");
  await expect(truth).toBeHidden();
  await openTab(page, "Ask");
  await expectAnswer();

  await page.getByLabel("Learner shown").selectOption("cg:paint");
  await expect(ask).toContainText("nothing yet");
  await page.getByLabel("Learner shown").selectOption("markov:tiger");
  await expectAnswer();

  await press(tab(page, "Lessons"));
  await expect(ask).toHaveCount(0);
  await press(tab(page, "Playground"));
  await retype(page, field(page, "seed"), "2\n");
  await expect(page).toHaveURL(/seed=2&/);
  await expectAnswer();
});
