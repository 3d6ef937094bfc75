import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";
import { drop } from "./files";
import { button, expect, finished, press, resultsCsv, saved, test, withoutTimes } from "./helpers";

export const LIST = "#v=1&view=lessons";

export const card = (page, title) => page.getByRole("link", { name: title, exact: true });
export const toTheList = (page) => press(page.getByRole("link", { name: "All lessons" }));
export const packed = (text) => deflateRawSync(text).toString("base64url");

/** Drops a lesson on the page, and goes back to the list. */
export async function addLesson(page, title, text = "Some words.") {
  await drop(page, "lesson.md", `# ${title}\n\n${text}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await toTheList(page);
}

/** Saves the single file from the list of lessons, and gives its address. */
export async function saveHandout(page, name) {
  const path = test.info().outputPath(name);
  await writeFile(path, await saved(page, button(page, "Save the single file")));
  return pathToFileURL(path).href;
}

/** A world in which the observation is heads with this chance. */
export const coin = (heads) =>
  `discount: 0.9\nvalues: reward\nstates: 1\nactions: toss\nobservations: heads tails\nT: * identity\nO: *\n${heads} ${1 - heads}\n`;

export async function dropAndRun(page, name, content) {
  await drop(page, name, content);
  await expect(page).toHaveURL(new RegExp(`domain=${name.split(".")[0]}`));
  await finished(page);
}

/** The figures of the run on show, without the first column, which holds its world's name. */
export async function figures(page) {
  await finished(page);
  return withoutTimes(await resultsCsv(page)).replace(/^[^,]*/gm, "");
}

export async function sharedLink(page) {
  await press(button(page, "Share"));
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}
