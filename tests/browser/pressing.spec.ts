import { button, expect, finished, press, test } from "./helpers";
import { chartRows, field, holdJobsFrom, retype, runPanel } from "./run-panel";

const SMALL = "#domain=tiger&learner=cg&steps=3000&trials=2";
const ENDLESS = "#domain=tiger&learner=cg&steps=100000000&trials=1";
const status = (page) => page.getByRole("status");

for (const [hand, hasTouch, push] of [
  ["a mouse", false, press],
  ["a finger", true, (control) => control.tap()],
]) {
  test.describe(`with a value just typed, and ${hand}`, () => {
    test.use({ hasTouch });

    test("Run runs, Pin keeps what was on screen, and a tab takes the value along", async ({ page, site }) => {
      await page.goto(site + SMALL);
      await finished(page);
      await retype(page, field(page, "steps"), "200000");
      await push(button(page, "Run"));
      await expect(page).toHaveURL(/steps=200000&/);
      await finished(page, 30_000);

      const shown = await chartRows(page, runPanel(page), "Constrained gradient");
      await retype(page, field(page, "steps"), "4000");
      await push(button(page, "Pin"));
      await expect(page).toHaveURL(/steps=4000&/);
      await finished(page);
      expect(await chartRows(page, runPanel(page), "Constrained gradient, Steps 200000 (pin 1)")).toEqual(shown);

      await retype(page, field(page, "seed"), "77");
      await push(page.getByRole("link", { name: "Lessons", exact: true }));
      // The address of a lesson leaves out the playground's experiment.
      await expect(page).toHaveURL(/#view=lessons$/);
      await push(page.getByRole("link", { name: "Playground", exact: true }));
      await expect(page).toHaveURL(/seed=77&/);
    });

    test("Pause, Step and Reset hold the new run", async ({ page, site }) => {
      await page.goto(site + ENDLESS);
      for (const [seed, name, progress] of [
        ["2", "Pause", "step"],
        ["3", "Step", "step 1 /"],
        ["4", "Reset", "step 0 /"],
      ]) {
        await expect(status(page)).toHaveText("Running");
        await retype(page, field(page, "seed"), seed);
        await push(button(page, name));
        await expect(page).toHaveURL(new RegExp(`seed=${seed}&`));
        await expect(status(page)).toHaveText("Paused");
        await expect(page.locator(".run-status")).toContainText(progress);
        await push(button(page, "Run"));
      }
    });
  });
}

test("a typed value counts where a press on a button leaves the caret in its box", async ({ page, site }) => {
  await page.goto(site + SMALL);
  await finished(page);
  await page.evaluate(() => addEventListener("mousedown", (event) => event.preventDefault()));
  await retype(page, field(page, "steps"), "4000");
  await press(button(page, "Run"));
  await expect(page).toHaveURL(/steps=4000&/);
});

test("a typed value comes before the change that a button makes, and outlasts a drag", async ({ page, site }) => {
  await page.goto(site + SMALL);
  await press(button(page, "Settings of cg"));
  await retype(page, field(page, "cg.window"), "300");
  await press(button(page, "Add a copy"));
  await expect(page).toHaveURL(/cg\.window=300&.*cg~b\.window=300&/);

  await retype(page, field(page, "cg.window"), "400");
  await button(page, "Reset").hover();
  await page.mouse.down();
  await page.mouse.move(5, 500);
  await page.mouse.up();
  await expect(page).toHaveURL(/cg\.window=400&/);
  await finished(page);
});

test("a link that is opened in a new tab leaves this one where it is, with the typed value", async ({ page, site }) => {
  await page.goto(site + SMALL);
  for (const [seed, how] of [
    ["5", { modifiers: ["ControlOrMeta"] }],
    ["6", { button: "middle" }],
  ]) {
    await retype(page, field(page, "seed"), seed);
    const opened = page.context().waitForEvent("page", { timeout: 30_000 });
    await page.getByRole("link", { name: "Lessons", exact: true }).click({ delay: 100, ...how });
    await expect(await opened).toHaveURL(/view=lessons/);
    await expect(page).toHaveURL(new RegExp(`seed=${seed}&`));
    await expect(runPanel(page)).toBeVisible();
  }
});

test("Pause does not start a run again that ends before the release", async ({ page, site }) => {
  await page.addInitScript(holdJobsFrom, 1);
  await page.goto(site + SMALL);
  await button(page, "Pause").hover();
  await page.mouse.down();
  await page.evaluate(() => window.releaseJobs());
  await finished(page);
  // A second run could never end.
  await page.evaluate(holdJobsFrom, 1);
  await page.mouse.up();
  await expect(button(page, "Run")).toBeVisible();
  await expect(status(page)).toHaveText("Finished");
});

test("a control that moves from under the mouse still gets its click", async ({ page, site }) => {
  await page.goto(site + SMALL);
  await finished(page);
  for (const control of [button(page, "Pin"), page.getByRole("checkbox", { name: "Last k steps" })]) {
    await control.hover();
    await page.mouse.down();
    await page.getByRole("main").evaluate((main) => (main.style.marginTop = `${main.offsetTop + 100}px`));
    await page.mouse.up();
  }
  await expect(button(page, "Remove pin 1")).toBeVisible();
  await expect(page).toHaveURL(/learner=cg,markov&/);
});
