// The engine takes Unicode's normal forms from the browser, and `psr` has tables of its own.
import { answer, open, readingStep, scratch, stepsAsRead } from "./files";
import { expect, psr, test } from "./helpers";

test("labels that are typed in two ways are read as psr reads them", async ({ page, site }) => {
  const labels = ["caf\u00e9", "cafe\u0301", "ab", "\uff41\uff42", "\u30ac", "\uff76\uff9e", "x2", "x\u00b2"];
  const log = scratch("typed.csv", ["observation", ...labels, ...labels].join("\n"));
  await page.goto(`${site}#view=data&domain=typed.csv&learner=markov`);
  await open(page, log);
  await expect(readingStep(page)).toContainText("“ａｂ” on line 5 differs only in how it is typed");
  await answer(page, "They are the same");
  const steps = await stepsAsRead(page);
  expect(steps).toBe(psr("inspect", log, "--tidy", "--case", "merge"));
  expect(new Set(steps.trim().split("\n").slice(1)).size).toBe(5);
});
