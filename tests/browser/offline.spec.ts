import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { serveSite, siteFolder } from "../../scripts/lib/serve.mjs";
import { region } from "./classroom";
import { button, expect, finished, singleFileUrl, test } from "./helpers";

const SMALL = "#v=1&domain=tiger&learner=cg&steps=3000&trials=1";

test.use({ serviceWorkers: "allow" });

const keptOnDevice = (page) =>
  expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");

async function expectALessonWithFormulas(page) {
  await page.getByRole("link", { name: "Lessons", exact: true }).click();
  await page.getByRole("link", { name: "Learning online" }).click();
  await finished(page);
  await expect(region(page, "The next row").locator("math")).toBeVisible();
}

test("after one visit the whole site works with its server gone", async ({ page }) => {
  const server = await serveSite({ path: "/course/psr/" });
  await page.goto(server.url + SMALL);
  await keptOnDevice(page);
  server.close();
  await page.reload();
  await finished(page);
  await page.goto(`${server.url}index.html?workers=1${SMALL}`);
  await finished(page);
  await expectALessonWithFormulas(page);
});

test("an update is offered, and disturbs neither a run nor another tab", async ({ page, context }, info) => {
  const folder = info.outputPath("site");
  await cp(siteFolder, folder, { recursive: true });
  const server = await serveSite({ folder });
  await page.goto(`${server.url}${SMALL}&paused=1`);
  await keptOnDevice(page);
  await button(page, "Step").click();
  const other = await context.newPage();
  await other.goto(`${server.url}${SMALL}&paused=1`);
  await expect(other.getByRole("status")).toHaveText("Paused");

  // A release renames the scripts, and the old ones leave the server.
  const files = (await readdir(folder, { recursive: true })).filter((name) => /\.(js|html)$/.test(name));
  for (const name of files) {
    const release = (text) => text.replace(/-(?=[\w-]{8}\.js)/g, "-new-").replace('"version":"', "$&new");
    const text = await readFile(join(folder, name), "utf8");
    await rm(join(folder, name));
    await writeFile(join(folder, release(name)), release(text));
  }
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect(page.getByText("A new version is ready")).toBeVisible();
  await expect(page.getByText("step 1 / 3,000")).toBeVisible();
  await button(page, "Run").click();
  await finished(page);

  const script = (tab) => tab.locator("script[type=module]");
  await button(page, "Update").click();
  await expect(script(page)).toHaveAttribute("src", /index-new-/);
  await finished(page);
  await expect(script(other)).not.toHaveAttribute("src", /index-new-/);
  await expectALessonWithFormulas(other);
  server.close();
});

test("the single file is under 3 MB, and has the lessons with no network", async ({ page, context }) => {
  expect((await readFile(new URL(singleFileUrl))).length).toBeLessThan(3e6);
  await context.setOffline(true);
  await page.goto(singleFileUrl + SMALL);
  await finished(page);
  await expectALessonWithFormulas(page);
});

test.describe("the first load", () => {
  test.use({ serviceWorkers: "block" });

  test("keeps to its budgets, and leaves out the lessons and the formulas", async ({ page, site }) => {
    const names = new Set<string>();
    page.on("request", (request) => request.url().startsWith(site) && names.add(request.url().slice(site.length)));
    await page.goto(site);
    await finished(page);
    await expect(page.getByRole("table", { name: "Test" })).toBeVisible();
    expect([...names].filter((name) => /Lessons|temml/.test(name))).toEqual([]);
    const bytes = { engine: 0, rest: 0 };
    for (const name of names) {
      const file = await readFile(join(siteFolder, name || "index.html"));
      bytes[name.endsWith(".wasm") ? "engine" : "rest"] += gzipSync(file).length;
    }
    expect(bytes.engine).toBeGreaterThan(0);
    expect(bytes.engine).toBeLessThan(1_200_000);
    expect(bytes.rest).toBeLessThan(100_000);
  });
});
