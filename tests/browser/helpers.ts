import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { targetFolder } from "../../scripts/lib/build.mjs";
import { executable, root } from "../../scripts/lib/commands.mjs";
import { serveSite, siteFolder } from "../../scripts/lib/serve.mjs";

export { expect };

export const singleFileUrl = pathToFileURL(join(siteFolder, "psr-playground.html")).href;

/** `site` is the address of dist/, always under a sub-path. A test fails if its page throws or logs an error. */
export const test = base.extend<{ pageErrors: string[] }, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serveSite({ path: "/course/psr/" });
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  pageErrors: [
    async ({ page }, use) => {
      const errors = [];
      page.on("pageerror", (error) => errors.push(String(error)));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function finished(page, timeout = 150_000) {
  await expect(page.getByRole("status")).toHaveText("Finished", { timeout });
}

/** The bytes of the file that clicking `control` saves. */
export async function saved(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFile(await download.path());
}

export async function resultsCsv(page) {
  return String(await saved(page, button(page, "Download CSV")));
}

const program = resolve(root, process.env.PSR_PROGRAM ?? join(targetFolder, "debug", executable("psr")));

/** What the command line prints in a folder. It must have been built already. */
export const psrIn = (cwd, ...args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });

export const psr = (...args) => psrIn(root, ...args);

/** A results table without its last column, `learn_seconds`, which alone may differ between runs. */
export const withoutTimes = (table) => table.replace(/,[^,\n]*$/gm, "");

/** Sets the control of a link's key, such as `steps` or `cg.window`, which must be on screen. */
export async function setField(page, key, value) {
  const input = page.locator(`[data-key="${key}"] input`).first();
  await input.fill(String(value));
  await input.press("Enter");
}

/** Clicks as a hand does: the page can change between the press and the release. */
export const press = (control) => control.click({ delay: 100 });

/** Types key by key, into whatever has the focus. */
export const typeSlowly = (page, text, pause = 120) => page.keyboard.type(text, { delay: pause });
