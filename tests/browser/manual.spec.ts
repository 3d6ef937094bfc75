import { readdirSync, readFileSync } from "node:fs";
import { expectAccessible } from "./axe";
import { button, expect, press, saved, singleFileUrl, test } from "./helpers";

const link = (page, name) => page.getByRole("link", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true });

test("a reader follows links between pages and into the playground, and Back returns", async ({ page, site }) => {
  await page.goto(`${site}#paused=1`);
  await press(link(page, "Manual"));
  await expect(heading(page, "The papers")).toBeVisible();
  await press(link(page, "The constrained gradient"));
  await expect(page).toHaveURL(/page=constrained-gradient/);

  const onward = link(page, "biases behind the plateaus");
  await onward.scrollIntoViewIfNeeded();
  await press(onward);
  await expect(page).toHaveURL(/page=paper-2005&section=the-plateaus/);
  await expect(heading(page, "The plateaus")).toBeInViewport();
  await expect(heading(page, "The plateaus")).toBeFocused();
  await page.reload();
  await expect(heading(page, "The plateaus")).toBeInViewport();
  await page.goBack();
  await expect(heading(page, "The constrained gradient")).toBeVisible();

  await onward.scrollIntoViewIfNeeded();
  await press(onward);
  await expect(heading(page, "The plateaus")).toBeInViewport();
  await page.goBack();
  await expect(onward).toBeInViewport();

  await press(link(page, "The 2016 paper, claim by claim"));
  await press(page.getByRole("navigation").getByRole("link", { name: "EM with more iterations" }));
  await expect(heading(page, "EM with more iterations")).toBeInViewport();
  await press(page.locator('article a[href*="em.iterations:10,30,100,1000"]'));
  await expect(page.locator("main")).toHaveAttribute("data-view", "playground");
  await expect(page.getByRole("status")).toHaveText("Running");
  await page.goBack();
  await expect(heading(page, "EM with more iterations")).toBeVisible();
  await expectAccessible(page);
});

test("the single file has every page with no network, and the engine accepts their links", async ({
  page,
  context,
}) => {
  await context.setOffline(true);
  await page.setViewportSize({ width: 360, height: 800 });
  await page.goto(`${singleFileUrl}#view=manual&page=nowhere`);
  await expect(page.getByRole("alert")).toContainText("no page named “nowhere”");
  const visit = (hash) => page.evaluate((wanted) => location.assign(wanted), hash);
  const others = new Set<string>();
  for (const file of readdirSync("docs").filter((name) => name.endsWith(".md"))) {
    await visit(`#view=manual&page=${file.slice(0, -3)}`);
    const [, title] = readFileSync(`docs/${file}`, "utf8").match(/^# (.*)/);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title.replaceAll("`", ""));
    expect(await page.evaluate(() => document.documentElement.scrollWidth), file).toBeLessThanOrEqual(360);
    const links = page.locator("article a[href^='#']:not([href*='view=manual'])");
    for (const href of await links.evaluateAll((all) => all.map((one) => one.hash))) others.add(href);
  }
  await visit("#view=manual&page=why-it-fails&section=the-two-parts");
  await page.locator(".formula").first().scrollIntoViewIfNeeded();
  await expect(page.locator("math").first()).toBeVisible();
  await visit("#view=manual&page=python");
  await press(link(page, "the notebook"));
  expect(await saved(page, button(page, "Save the notebook"))).toEqual(readFileSync("docs/t-maze.ipynb"));

  // The engine writes out in full a link that it accepts. In the manual's view it runs none of them.
  expect(others.size).toBeGreaterThan(5);
  for (const [index, href] of [...others].entries()) {
    await visit(`${href.replace(/&?view=\w+/, "")}&view=manual&section=${index}`);
    const written = () => page.evaluate(() => history.state?.link ?? location.hash);
    await expect.poll(written, href).toMatch(new RegExp(`&policy=.*&section=${index}(&|$)`));
    await expect(page.getByRole("alert"), href).toHaveCount(0);
  }
});
