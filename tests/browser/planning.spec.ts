import { button, expect, psr, test } from "./helpers";

const panel = (page) => page.getByRole("region", { name: "Act on what was learned" });
const returnOf = async (page, agent) =>
  Number(
    (await panel(page).getByRole("row", { name: agent }).getByRole("cell").first().textContent()).replaceAll(",", ""),
  );

test("the page plans, measures the returns of psr plan, and shows the agent", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=cheese&learner=markov&steps=20000&trials=1`);
  await button(page, "Learn and plan").click();
  await expect(panel(page)).toContainText("All plans are made.", { timeout: 60_000 });

  const printed = psr("plan", page.url()).trim().split("\n")[1].split(",").slice(1).map(Number);
  const shown = await Promise.all(["Last k steps", "true model", "Random"].map((agent) => returnOf(page, agent)));
  expect(shown).toEqual(printed.map((value) => Number(value.toPrecision(3))));
  expect(shown[0]).toBeGreaterThan(4 * shown[2]);

  await panel(page).scrollIntoViewIfNeeded();
  await expect(panel(page).getByRole("img", { name: "The planned agent in its world" })).toBeVisible();
  await expect(panel(page).getByRole("region", { name: "Action values" }).getByRole("row")).toHaveCount(5);
  await expect(panel(page)).toContainText("Last reward: 1", { timeout: 30_000 });

  await button(page, "Stop planning").click();
  await expect(button(page, "Learn and plan")).toBeVisible();
  expect(page.url()).not.toContain("plan.");
});

test("a learner that cannot plan here says why, and the others go on", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=bridge&learner=cg,markov&steps=2000&trials=2&plan.episodes=50`);
  await expect(panel(page)).toContainText("All plans are made.", { timeout: 60_000 });
  await expect(panel(page).getByRole("alert")).toContainText("cg cannot run on bridge");
  await expect(panel(page)).toContainText("over 50 steps");
  expect(await returnOf(page, "Last k steps")).toBeLessThan(0);
});
