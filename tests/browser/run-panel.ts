import { csvParse } from "d3-dsv";
import { region } from "./classroom";
import { button, saved, typeSlowly } from "./helpers";

export const runPanel = (page) => region(page, "The run");
export const summary = (page) => region(page, "Summary of the results");
export const line = (scope, label) => scope.locator(`[data-series="${label}"]`);
export const field = (page, key) => page.locator(`[data-key="${key}"] input`).first();

/** Types over what a box holds, and leaves the caret in it. */
export async function retype(page, box, text) {
  await box.selectText();
  await typeSlowly(page, text);
}

/** The saved points of a line in the first chart: x, y, the band's edges, and the trials. */
export async function chartRows(page, scope, label) {
  const rows = csvParse(String(await saved(page, button(scope, "Save chart as CSV").first())));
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
