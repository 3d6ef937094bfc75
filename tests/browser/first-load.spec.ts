import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { siteFolder } from "../../scripts/lib/serve.mjs";
import { dropFixture, verdict } from "./files";
import { expect, finished, psr, resultsCsv, test, withoutTimes } from "./helpers";

const modules = readdirSync(join(siteFolder, "assets")).filter((name) => name.endsWith(".wasm"));
test.skip(modules.length < 2, "A quick build has no starter");
test.use({ serviceWorkers: "block" });

const FULL = /psr_wasm_bg.*\.wasm$/;

test("the first experiment runs on under 400 KB, gzipped", async ({ page, site }) => {
  const fetched = new Set<string>();
  page.on("request", (request) => request.url().startsWith(site) && fetched.add(request.url().slice(site.length)));
  await page.goto(site);
  await finished(page);
  const sizes = [...fetched].map((name) => gzipSync(readFileSync(join(siteFolder, name || "index.html"))).length);
  expect([...fetched].filter((name) => name.endsWith(".wasm"))).toHaveLength(1);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(400_000);
});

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
