import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/lib/browser.mjs";

export default defineConfig({
  testDir: "tests/browser",
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only on its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  use: {
    // Copying the site for use offline costs a test about half a second, so only the tests of that allow it.
    serviceWorkers: "block",
    viewport: { width: 1440, height: 900 },
    launchOptions: chromiumOptions({ preferShell: true }),
    actionTimeout: 30_000,
  },
});
