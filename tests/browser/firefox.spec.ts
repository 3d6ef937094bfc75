// Playwright needs a patched Firefox, so Puppeteer drives the ordinary one, through WebDriver BiDi.
import puppeteer from "puppeteer-core";
import { firefoxPath } from "./firefox";
import { expect, psr, singleFileUrl, test, withoutTimes } from "./helpers";

const LINK = "#v=1&domain=float-reset&learner=cg,markov,mcts,tpsr,auto&steps=5000&trials=2";

const click = (page, element, words) => page.locator(`${element}::-p-text(${words})`).click();
const text = (page, selector) => page.evaluate((selector) => document.querySelector(selector)?.textContent, selector);

async function resultsCsv(page) {
  await expect.poll(() => text(page, "[role=status]"), { timeout: 150_000 }).toBe("Finished");
  await page.evaluate(() => {
    window.saved = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (file) => resolve(file.text());
    });
  });
  await click(page, "button", "Download CSV");
  return page.evaluate(() => window.saved);
}

test("Firefox gives the same numbers, from the site and from the single file", async ({ site }) => {
  test.skip(!firefoxPath, "Install Firefox, or set PSR_FIREFOX to its path.");
  const expected = withoutTimes(psr("run", LINK));
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefoxPath,
    defaultViewport: { width: 1440, height: 900 },
  });
  try {
    for (const address of [site, singleFileUrl]) {
      const page = await browser.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(String(error)));
      await page.goto(address + LINK);
      expect(withoutTimes(await resultsCsv(page))).toBe(expected);

      await click(page, "button", "Be the agent");
      await page.waitForSelector(".actions");
      await page.keyboard.press("2");
      await page.keyboard.press("1");
      await expect.poll(() => text(page, ".chance.truth")).toBe("0.50");

      await click(page, "a", "Lessons");
      await click(page, "a", "Learning online");
      await page.waitForSelector(".stages math");
      expect(errors).toEqual([]);
      await page.close();
    }
  } finally {
    await browser.close();
  }
});
