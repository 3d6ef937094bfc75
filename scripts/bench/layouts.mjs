// What it costs to read a log whose rows are out of order.
import { shuffler } from "d3-array";
import { scratchFile } from "./command-line.mjs";
import { median, printHeadings, printRow, seededRandom, timed } from "./figures.mjs";

const EPISODES = 100;
const REPEATS = 5;

/**
 * The numbers below `count`, in a random order that is always the same.
 * @param {number} count
 */
function shuffledPlaces(count) {
  const places = Array.from({ length: count }, (_, place) => place);
  return shuffler(seededRandom())(places);
}

/** @type {import("./figures.mjs").Section} */
export async function layouts({ psr }) {
  printHeadings(
    "Rows",
    "Tidy, s",
    "Tidy with timestamps, s",
    "Shuffled with timestamps, s",
    "Over tidy",
    "Over tidy with timestamps",
  );
  for (const count of [100_000, 1_000_000, 10_000_000]) {
    const length = count / EPISODES;
    const steps = psr.output("simulate", "--domain", "cheese", "--steps", `${count}`, "--episode-length", `${length}`);
    const rows = steps.split("\n").slice(1, -1);
    /** @param {number} row */
    const stamped = (row) =>
      `${new Date(1.7e12 + (row % length) * 61_000 + (row / length) * 100).toISOString().slice(0, 19)},${rows[row]}\n`;
    /** @param {string} name @param {(place: number) => number} order */
    const file = (name, order) =>
      scratchFile(
        name,
        `timestamp,episode,action,observation,reward\n${rows.map((_, place) => stamped(order(place))).join("")}`,
      );
    const places = shuffledPlaces(count);
    const commands = [
      [scratchFile("tidy.csv", steps)],
      [file("stamped.csv", (place) => place)],
      [file("shuffled.csv", (place) => places[place] ?? 0), "--time", "timestamp"],
    ];
    /** @type {number[][]} */
    const seconds = commands.map(() => []);
    for (let round = 0; round < REPEATS; round++)
      for (const [index, command] of commands.entries())
        seconds[index]?.push(await timed(() => psr.output("inspect", ...command)));
    const [tidy = 0, withTimes = 0, shuffled = 0] = seconds.map(median);
    printRow(count.toLocaleString("en"), tidy, withTimes, shuffled, shuffled / tidy, shuffled / withTimes);
  }
}
