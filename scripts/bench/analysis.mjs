// How soon a log's analysis answers, and how smoothly its timeline moves.
import { join } from "node:path";
import { scratchFile } from "./command-line.mjs";
import { longest, printHeadings, printRow, seededRandom } from "./figures.mjs";
import { referenceFolder } from "./reference.mjs";

/** @typedef {import("./figures.mjs").Page} Page */
/** @typedef {import("@playwright/test").Page} Tab */

const WORKERS = 2;
const [STEPS, EPISODE_LENGTH] = [1_000_000, 10_000];
const ZOOM_LEVELS = 7;
const DRAG_MOVES = 30;
const FRAME_MS = 16;

/** Three states that last 50 steps on average, each of which mostly shows a label of its own. */
function stickyLog() {
  const random = seededRandom();
  let state = 0;
  const rows = Array.from({ length: STEPS }, (_, step) => {
    if (random() < 0.02) state = (state + (random() < 0.5 ? 1 : 2)) % 3;
    return `${Math.floor(step / EPISODE_LENGTH)},${"xyz"[random() < 0.6 ? state : Math.floor(random() * 3)]}\n`;
  });
  return scratchFile("sticky.csv", `episode,observation\n${rows.join("")}`);
}

/**
 * Prints the seconds from the user's last act to the first answer, and to the end.
 * @param {Page} page
 * @param {string} name
 */
async function printTimes(page, name) {
  await page.until("watch.statuses.Finished || watch.statuses.Stopped");
  const { acted = Number.NaN, firstAnswer = Number.NaN, statuses, longTasks } = await page.watched();
  if (!statuses.Finished) throw new Error(`The analysis of ${name} stopped.`);
  printRow(name, (firstAnswer - acted) / 1000, (statuses.Finished - acted) / 1000, longest(longTasks));
}

/** Runs in the page, and notes the milliseconds between its frames. */
function watchFrames() {
  /** @type {number[]} */
  const frameGaps = [];
  Object.assign(window, { frameGaps });
  let last = performance.now();
  const note = () => {
    const now = performance.now();
    frameGaps.push(now - last);
    last = now;
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
}

/**
 * Drags the timeline there and back, and then zooms in by about a factor of six with the wheel.
 * @param {Tab} tab
 * @param {{ x: number, y: number, width: number, height: number }} box
 */
async function dragAndZoom(tab, { x, y, width, height }) {
  /** @param {number} share */
  const moveTo = (share) => tab.mouse.move(x + share * width, y + height / 2);
  await moveTo(0.5);
  await tab.mouse.down();
  for (let move = 1; move <= DRAG_MOVES; move++) {
    await moveTo(0.5 + 0.3 * Math.sin((2 * Math.PI * move) / DRAG_MOVES));
    await tab.waitForTimeout(FRAME_MS);
  }
  await tab.mouse.up();
  for (let notch = 0; notch < 9; notch++) {
    await tab.mouse.wheel(0, -60);
    await tab.waitForTimeout(FRAME_MS);
  }
  // The last picture comes from a worker.
  await tab.waitForTimeout(500);
}

/**
 * @param {Page} page
 * @param {Tab} tab
 */
async function printTimeline(page, tab) {
  await tab.getByRole("button", { name: "Timeline", exact: true }).click();
  const timeline = tab.getByRole("slider", { name: /^Timeline/ });
  await timeline.hover();
  const box = await timeline.boundingBox();
  if (!box) throw new Error("The timeline is not drawn.");
  await tab.waitForTimeout(2000);
  await tab.evaluate(watchFrames);
  printHeadings(
    "Steps in view, dragged and then zoomed",
    "Longest main-thread task, ms",
    "Longest frame gap, ms",
    "Slowest picture from the worker, ms",
  );
  for (let level = 0; level < ZOOM_LEVELS; level++) {
    const inView = STEPS - Number(await timeline.getAttribute("aria-valuemax"));
    await tab.evaluate("watch.longTasks.length = watch.calls.length = frameGaps.length = 0");
    await dragAndZoom(tab, box);
    /** @type {number} */
    const gap = await tab.evaluate("Math.max(...frameGaps)");
    const { longTasks, calls } = await page.watched();
    const pictures = calls.filter(({ method }) => method === "figure").map(({ seconds }) => 1000 * seconds);
    printRow(inView.toLocaleString("en"), longest(longTasks), gap, Math.max(...pictures));
  }
}

/** @type {import("./figures.mjs").Section} */
export async function analysis({ page }) {
  const folder = referenceFolder();
  printHeadings("Two workers", "First answer, s", "Finished, s", "Longest main-thread task, ms");
  if (folder) {
    const tab = await page.choose(join(folder, "real", "rat_choices.csv"), WORKERS);
    await tab.getByRole("button", { name: "for each “day”" }).click();
    await printTimes(page, "The rat, from answering the reader's question");
  }
  const tab = await page.choose(stickyLog(), WORKERS);
  await printTimes(page, `${STEPS.toLocaleString("en")} steps of three sticky states, from opening the file`);
  console.log();
  await printTimeline(page, tab);
}
