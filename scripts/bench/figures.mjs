// Working out figures, and printing them as Markdown.
import { csvParse } from "d3-dsv";

/** @typedef {Record<string, string | undefined>} Row */
/** @typedef {Awaited<ReturnType<typeof import("./page.mjs").browser>>} Page */
/** @typedef {ReturnType<typeof import("./command-line.mjs").commandLine>} Psr */
/** @typedef {(tools: { page: Page, psr: Psr }) => Promise<void>} Section */

export const EIGHT_DOMAINS = ["float-reset", "tiger", "paint", "shuttle", "maze-4x3", "cheese", "bridge", "network"];

/** @type {(table: string) => Row[]} */
export const rowsOf = csvParse;

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values */
export const geometricMean = (values) => Math.exp(sum(values.map(Math.log)) / values.length);

/** @param {number[]} values */
export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1] ?? Number.NaN;

/** @param {Row[]} rows */
export const meanOf = (rows, column = "learn_seconds") => sum(rows.map((row) => Number(row[column]))) / rows.length;

/** A generator of numbers between 0 and 1, which are the same in every run. */
export function seededRandom() {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/**
 * Browsers report only the tasks that pass 50 ms.
 * @param {number[]} tasks
 */
export const longest = (tasks) => (tasks.length > 0 ? Math.max(...tasks) : "under 50");

/** @param {(string | number)[]} cells */
export function printRow(...cells) {
  const text = cells.map((cell) => (typeof cell === "number" ? Number(cell.toPrecision(3)) : cell));
  console.log(`| ${text.join(" | ")} |`);
}

/** @param {string[]} headings */
export function printHeadings(...headings) {
  printRow(...headings);
  console.log(`|${"---|".repeat(headings.length)}`);
}

/**
 * The seconds that `work` takes.
 * @param {() => unknown} work
 */
export async function timed(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}
