import { readdirSync } from "node:fs";
import { join } from "node:path";
import { siteFolder } from "../../scripts/lib/serve.mjs";
import { dropFixture, verdict } from "./files";
import { expect, finished, psr, resultsCsv, test, withoutTimes } from "./helpers";

const modules = readdirSync(join(siteFolder, "assets")).filter((name) => name.endsWith(".wasm"));
test.skip(modules.length < 2, "A quick build has no starter");
test.use({ serviceWorkers: "block" });

const FULL = /psr_wasm_bg.*\.wasm$/;

test("another learner or a file brings the full build, and a failed download can be tried again", async ({
  page,
  site,
  pageErrors,
}) => {
  await page.goto(`${site}#steps=2000&trials=3`);
  await finished(page);
  await page.route(FULL, (route) => route.abort());
  await dropFixture(page, "logs/clean.csv");
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await finished(page);
  pageErrors.length = 0;

  await page.unroute(FULL);
  await page.goto(`${site}#learner=cg,tpsr&steps=2000&trials=3`);
  await expect(page).toHaveURL(/tpsr\.rank/);
  await finished(page);
  expect(withoutTimes(await resultsCsv(page))).toBe(withoutTimes(psr("run", page.url())));
  await dropFixture(page, "logs/clean.csv");
  await expect(verdict(page)).toContainText(/(Yes|No)\./);
});
