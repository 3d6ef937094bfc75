import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { root } from "../../scripts/lib/commands.mjs";
import { region } from "./classroom";
import { button, press } from "./helpers";

export const starter = (name) => readFileSync(join(root, "www/src/panels/code/starters", `${name}.js`), "utf8");

/** The key that puts a source in a link. */
export const carrying = (source) => `code.source=${deflateRawSync(source).toString("base64url")}`;

/** A learner that predicts evenly. Each method's body is on a line of its own: 3 is fit's, and 5 is predict's. */
export const learner = ({ fit = "", predict = "", observe = "" } = {}) =>
  [
    "class Mine {",
    "  constructor(actions, observations) { this.size = observations; }",
    `  fit(episodes) { ${fit} }`,
    "  reset() {}",
    `  predict(action) { ${predict}; return zeros(this.size).fill(1 / this.size); }`,
    `  observe(action, seen) { ${observe} }`,
    "}",
  ].join("\n");

export const codeBox = (page) => region(page, "Your code");
export const editor = (page) => codeBox(page).getByRole("textbox");

/** Opens a link with code, and agrees to run it. */
export async function openAndRun(page, address, source) {
  await page.goto(`${address}&${carrying(source)}`);
  await page.getByText("came with code").waitFor();
  await press(button(page, "Run"));
}

export async function replaceAndRun(page, source) {
  await press(editor(page));
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
  await press(button(page, "Run code"));
}
