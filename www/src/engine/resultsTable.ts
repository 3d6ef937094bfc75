// Reads back the table that `psr run` prints. It runs in a worker.
import { csvParseRows } from "d3-dsv";
import type { Row } from "./types";

const MOST_MEGABYTES = 100;
const MOST_COMBINATIONS = 2000;
const COUNTS = ["trial", "steps", "dimension", "core_correct", "last_core_step"];
const REALS = ["online_mse", "offline_mse", "abs_1", "abs_4", "online_bits", "bits", "learn_seconds"];
const REQUIRED = ["domain", "learner", "trial", "steps"];

function readCell(column: string, text: string, line: number): string | number | null {
  const refuse = (allowed: string) =>
    new Error(`Line ${line}: ${column} cannot be “${text.slice(0, 40)}”. It takes ${allowed}.`);
  if (text === "" && REQUIRED.includes(column)) throw refuse("a value");
  if (text === "") return null;
  const value = Number(text);
  if (COUNTS.includes(column) && !(Number.isInteger(value) && value >= 0 && value < 2 ** 32))
    throw refuse("a whole number");
  if (REALS.includes(column) && !Number.isFinite(value)) throw refuse("a number");
  return COUNTS.includes(column) || REALS.includes(column) ? value : text;
}

/** The parts of a split run may be joined with their headers left in. */
export async function readResultsTable(file: Blob): Promise<Row[]> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`A results table can be ${MOST_MEGABYTES} MB at most.`);
  const [header = [], ...lines] = csvParseRows(await file.text());
  const missing = REQUIRED.filter((column) => !header.includes(column));
  if (missing.length > 0)
    throw new Error(`This is not a results table: its first line does not name ${missing.join(", ")}.`);

  const columns = [...new Set([...REQUIRED, "sweep_value", ...COUNTS, ...REALS])].map(
    (name) => [name, header.indexOf(name)] as const,
  );
  const linesByPlace = new Map<string, number>();
  const rows = lines.flatMap((cells, index) => {
    const line = index + 2;
    if (cells.every((cell) => cell === "") || cells.every((cell, at) => cell === header[at])) return [];
    if (cells.length !== header.length)
      throw new Error(`Line ${line} has ${cells.length} cells, and the header has ${header.length}.`);
    const row = Object.fromEntries(columns.map(([name, at]) => [name, readCell(name, cells[at]?.trim() ?? "", line)]));
    const place = JSON.stringify([row.domain, row.learner, row.sweep_value, row.trial, row.steps]);
    if (linesByPlace.has(place)) {
      throw new Error(
        `Lines ${linesByPlace.get(place)} and ${line} are the same trial at the same step. Join only parts of one run that do not overlap.`,
      );
    }
    linesByPlace.set(place, line);
    return row as unknown as Row;
  });
  if (rows.length === 0) throw new Error("The results table has no rows.");
  if (new Set(rows.map((row) => `${row.domain}\n${row.learner}\n${row.sweep_value}`)).size > MOST_COMBINATIONS) {
    throw new Error(`The page charts ${MOST_COMBINATIONS} combinations of domain, learner and swept value at most.`);
  }
  return rows;
}
