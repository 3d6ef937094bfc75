// Photographs the built site: npm run screenshot -- 'LINK' OUT.png [--phone] [--dark] [--full] [--click NAME] [--wait MS]
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./lib/browser.mjs";
import { serveSite } from "./lib/serve.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    phone: { type: "boolean" },
    dark: { type: "boolean" },
    full: { type: "boolean", default: false },
    click: { type: "string", multiple: true, default: [] },
    wait: { type: "string", default: "4000" },
  },
});
const [link = "", path = "screenshot.png"] = positionals;

const site = await serveSite();
const browser = await chromium.launch(chromiumOptions());
try {
  const page = await browser.newPage({
    viewport: values.phone ? { width: 390, height: 844 } : { width: 1440, height: 900 },
    colorScheme: values.dark ? "dark" : "light",
  });
  page.on("pageerror", (error) => console.error(error));
  page.on("console", (message) => console.error(message.text()));
  await page.goto(site.url + link);
  for (const name of values.click) await page.getByText(name, { exact: true }).first().click();
  await page.waitForTimeout(Number(values.wait));
  await page.screenshot({ path, fullPage: values.full });
} finally {
  await browser.close();
  site.close();
}
