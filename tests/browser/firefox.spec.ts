import { firefox } from "@playwright/test";
import { findOnPath } from "../../scripts/lib/commands.mjs";
import { forecast, region, take } from "./classroom";
import { button, expect, finished, psr, resultsCsv, singleFileUrl, test, withoutTimes } from "./helpers";

const LINK = "#v=1&domain=float-reset&learner=cg,markov,mcts,tpsr&steps=5000&trials=2";
const executablePath = process.env.PSR_FIREFOX ?? ["firefox-esr", "firefox"].map(findOnPath).find(Boolean);

test("Firefox gives the same numbers, from the site and from the single file", async ({ site }) => {
  test.skip(!executablePath, "Install Firefox, or set PSR_FIREFOX to its path.");
  // This channel drives an ordinary Firefox through WebDriver BiDi.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath, args: [] });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    const expected = withoutTimes(psr("run", LINK));
    for (const address of [site, singleFileUrl]) {
      await page.goto(address + LINK);
      await finished(page);
      expect(withoutTimes(await resultsCsv(page))).toBe(expected);
    }
    await button(page, "Be the agent").click();
    await take(page, "reset", "float");
    expect((await forecast(page, "Observation", "see that it was home")).truth).toBe(0.5);

    await page.getByRole("link", { name: "Lessons", exact: true }).click();
    await page.getByRole("link", { name: "Learning online" }).click();
    await expect(region(page, "The next row").locator("math")).toBeVisible();
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
