import { csvParse } from "d3-dsv";
import { region } from "./classroom";
import { button, press, saved, typeSlowly } from "./helpers";

export const runPanel = (page) => region(page, "The run");
export const summary = (page) => region(page, "Summary of the results");
export const line = (scope, label) => scope.locator(`[data-series="${label}"]`);
export const field = (page, key) => page.locator(`[data-key="${key}"] input`).first();

export const panelTab = (page, name) => page.getByRole("tab", { name, exact: true });

export async function openTab(page, name) {
  await press(panelTab(page, name));
  await page.getByRole("tabpanel", { name: `${name} tab` }).waitFor();
}

export async function chooseSweep(page, option) {
  await press(page.getByText("Sweep a setting"));
  await page.getByLabel("Sweep", { exact: true }).selectOption(option);
}

/** The number in a text such as 1.51×10⁻⁴. */
export const numberIn = (text) =>
  Number(text.replace("×10", "e").normalize("NFKC").replace("−", "-").replaceAll(",", ""));

/** The bytes that the first chart's export menu saves as SVG, PNG or CSV. */
export async function savedChart(page, scope, format) {
  await button(scope, "Export chart").first().click();
  return saved(page, button(scope, `Save chart as ${format}`));
}

/** Types over what a box holds, and leaves the caret in it. */
export async function retype(page, box, text) {
  await box.selectText();
  await typeSlowly(page, text);
}

/** The saved points of a line in the first chart: x, y, the band's edges, and the trials. */
export async function chartRows(page, scope, label) {
  const rows = csvParse(String(await savedChart(page, scope, "CSV")));
  return rows.filter(({ series }) => series === label).map((row) => Object.values(row).slice(1).map(Number));
}

/** Runs in the page. Until `releaseJobs` is called, jobs from `first` on are not begun, so a run stays half done. */
export function holdJobsFrom(first) {
  const post = Worker.prototype.postMessage;
  let held = [];
  window.releaseJobs = () => {
    for (const send of held) send();
    held = undefined;
  };
  Worker.prototype.postMessage = function (call) {
    if (call.method === "startTrial") this.isHeld = call.args[1] >= first;
    if (held && this.isHeld) held.push(() => post.call(this, call));
    else post.call(this, call);
  };
}
