import { region } from "./classroom";
import { button, expect, finished, test } from "./helpers";

const SMALL = "#v=1&steps=3000&trials=1";
const link = (page, name) => page.getByRole("link", { name, exact: true });

test("a newcomer is told what a PSR and each learner is, and is led to the lessons", async ({ page, site }) => {
  await page.goto(site + SMALL);
  await button(page, "About auto").click();
  await expect(region(page, "Settings")).toContainText("grows a model");
  await button(page, "What is a PSR?").click();
  await expect(page.getByText("predictive state representation", { exact: true })).toBeVisible();
  await link(page, "Start the first lesson").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Predictions as state");
  await expect(link(page, "Start the first lesson")).toBeHidden();
  await link(page, "Lessons").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Lessons");
});

test("a link at the foot of one view opens the next at its top", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`${site}#v=1&view=lessons&lesson=predictions`);
  await finished(page);
  await link(page, "Change this experiment in the playground").click();
  await expect(region(page, "Settings")).toBeVisible();
  await finished(page);
  await expect(button(page, "Run")).toBeInViewport();
});

test("the chosen theme lasts over a reload, until the device's is chosen again", async ({ page, site }) => {
  const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  await page.goto(`${site}${SMALL}&paused=1`);
  for (const expected of ["dark", "light dark"]) {
    await button(page, "Switch between light and dark").click();
    await page.reload();
    await expect(page.getByRole("status")).toHaveText("Paused");
    expect(await scheme()).toBe(expected);
  }
});

test("on a laptop the header takes one line, and the results of a sweep fit their card", async ({ page, site }) => {
  await page.goto(`${site}${SMALL}&learner=cg,em&domain=tiger,cheese&sweep=cg.window:100,1000`);
  await finished(page);
  const table = region(page, "Summary of the results");
  for (const width of [840, 1024, 1100, 1220, 1280, 1440]) {
    await page.setViewportSize({ width, height: 768 });
    expect(await table.evaluate((area) => area.scrollWidth - area.clientWidth), `at ${width} px`).toBe(0);
    expect((await page.getByRole("banner").boundingBox()).height, `at ${width} px`).toBeLessThan(60);
  }
});
