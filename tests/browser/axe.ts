import AxeBuilder from "@axe-core/playwright";
import { expect } from "./helpers";

const SERIOUS = ["serious", "critical"];
export const ANY_IMPACT = ["minor", "moderate", ...SERIOUS];

/** No sideways scrolling, and no axe finding of these impacts. */
export async function expectAccessibleAsShown(page, impacts = SERIOUS) {
  const { width } = page.viewportSize();
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
  const found = violations.filter(({ impact }) => impacts.includes(impact));
  expect(found.map(({ id, nodes }) => `${width} px, ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}

/** The same on a phone in the dark theme, and on a laptop in the light one. */
export async function expectAccessible(page, impacts = SERIOUS) {
  for (const [colorScheme, width] of [
    ["dark", 360],
    ["light", 1440],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await expectAccessibleAsShown(page, impacts);
  }
}
