// Times the product through the page, the command line and Python, beside its peers: npm run bench [-- SECTION...]
import { cpus } from "node:os";
import { analysis } from "./bench/analysis.mjs";
import { code } from "./bench/code.mjs";
import { commandLine } from "./bench/command-line.mjs";
import * as layouts from "./bench/layouts.mjs";
import * as learners from "./bench/learners.mjs";
import { browser } from "./bench/page.mjs";
import * as peers from "./bench/peers.mjs";
import * as product from "./bench/product.mjs";
import { python } from "./bench/python.mjs";
import * as realLogs from "./bench/real-logs.mjs";
import * as stages from "./bench/stages.mjs";
import { build } from "./lib/build.mjs";
import { stop } from "./lib/commands.mjs";

/** @type {Record<string, import("./bench/figures.mjs").Section>} */
const sections = { ...peers, ...learners, ...realLogs, ...stages, ...product, ...layouts, analysis, code, python };

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sections);
const unknown = chosen.find((name) => !(name in sections));
if (unknown) stop(`There is no section "${unknown}". The sections are: ${Object.keys(sections).join(" ")}`);

if (chosen.some((name) => name !== "python")) await build();
const psr = commandLine();
console.log(`\n${cpus().length} cores of ${cpus()[0]?.model.trim()}`);
for (const name of chosen) {
  console.log(`\n### ${name}\n`);
  if (name === "python") {
    await python({ psr });
    continue;
  }
  // Each section has a browser of its own, since a page that has kept files opens differently.
  const page = await browser();
  if (name === chosen[0]) console.log(`Chromium ${page.version}\n`);
  try {
    await sections[name]?.({ page, psr });
  } finally {
    await page.close();
  }
}
