import { readFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { root } from "../../scripts/lib/commands.mjs";
import { button, expect, press, saved } from "./helpers";

export const question = (page, number) => page.getByRole("region", { name: `Question ${number}`, exact: true });

export const block = (lines) => `\`\`\`question\n${lines}\n\`\`\``;

export async function check(page, number, words) {
  await press(button(question(page, number), "Check"));
  await expect(question(page, number)).toContainText(words);
}

/** Drops several files at once, as from a file manager. */
export async function dropAll(page, files) {
  await expect(page.locator("main")).toBeAttached();
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
}

export const marksCsv = async (page) => [
  ...csvParse(String(await saved(page, button(page, "Download CSV"))).replace("\uFEFF", "")),
];

export const assignmentText = (name) =>
  readFileSync(join(root, `www/src/views/lessons/assignments/${name}.md`), "utf8");

/** Four states in a circle of three, two of which have the same future. Its dimension is 3. */
export const SPLIT_CIRCLE = `discount: 0.9\nvalues: reward\nstates: 4\nactions: 1\nobservations: 2
T: 0\n0 0.5 0.5 0\n0 0 0 1\n0 0 0 1\n1 0 0 0\nO: 0\n0 1\n1 0\n1 0\n1 0\n`;
