import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../scripts/lib/commands.mjs";
import { button, expect, press, saved } from "./helpers";

export const fixture = (name) => join(root, "tests", "fixtures", name);

/** A file in a new scratch folder. */
export function scratch(name, content = "") {
  const path = join(mkdtempSync(join(tmpdir(), "psr-")), name);
  writeFileSync(path, content);
  return path;
}

export const open = (page, ...paths) => page.getByLabel("Open a file").setInputFiles(paths);

/** Drops a file on the page, as from a file manager. */
export async function drop(page, name, content) {
  await expect(page.locator("main")).toBeAttached();
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
}

export const dropFixture = (page, path) => drop(page, path.split("/").at(-1), readFileSync(fixture(path)));

export const fileCard = (page) => page.getByRole("region", { name: "The file" });
export const fileList = (page) => page.getByRole("navigation", { name: "Your files" }).getByRole("listitem");
export const menu = (page, name) => page.getByRole("combobox", { name, exact: true });

export const readingStep = (page) => page.getByRole("region", { name: "How it is read" });

/** Waits until the file has been read with the latest choices. */
export const isRead = (page) => expect(readingStep(page)).toHaveAttribute("aria-busy", "false");

/** Presses the first answer with these words. */
export async function answer(page, words) {
  await press(page.locator(".question").getByRole("button", { name: words }).first());
  await isRead(page);
}

export async function unfold(page) {
  await isRead(page);
  if (await button(page, "See or change").isVisible()) await press(button(page, "See or change"));
}

export const columnHeading = (page, name) =>
  page.locator(".preview th button").filter({ has: page.getByText(name, { exact: true }).and(page.locator("strong")) });

export async function chooseColumn(page, name) {
  await unfold(page);
  if ((await columnHeading(page, name).getAttribute("aria-expanded")) === "false")
    await press(columnHeading(page, name));
  return page.getByRole("group", { name: `The role of ${name}` });
}

export async function setRole(page, name, role) {
  await press(button(await chooseColumn(page, name), role));
  await isRead(page);
}

/** The steps that the page has read, as a table. */
export async function stepsAsRead(page) {
  await unfold(page);
  return String(await saved(page, button(page, "Download as read")));
}

/** The cells of one column of a CSV table whose cells need no quotes. */
export function column(table, name) {
  const [header, ...rows] = String(table)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => row[header.indexOf(name)]);
}

export const editor = (page) => page.getByLabel("The world as .POMDP text");
export const linkOf = (page) => new URL(page.url()).hash;
export const fileNames = (page) => fileList(page).locator("button > :first-child");
export const showFile = (page, name) => press(fileList(page).getByText(name, { exact: true }));

/** Saves a file from the Export menu. */
export async function exported(page, name) {
  await button(page, "Export").click();
  const file = await saved(page, button(page, name));
  await page.keyboard.press("Escape");
  return file;
}
