// The choices of a reading, each in a few words.
import type { Reading } from "../../../engine/generated/types";
import { LISTED_ROLES, ROLE_TITLES } from "./roles";

export const LAYOUTS = [
  ["Each row is a step", { layout: "long" }],
  ["Each row is an episode", { layout: "wide" }],
  ["Each line is an episode", { layout: "lines", split: null }],
  ["Each line is an episode of words", { layout: "lines", split: "words" }],
  ["Each line is an episode of characters", { layout: "lines", split: "characters" }],
  ["One text, of words", { layout: null, split: "words" }],
  ["One text, of characters", { layout: null, split: "characters" }],
] as const satisfies [string, Reading][];

export interface Choice {
  words: string;
  /** The changes that take it back. */
  undo: Reading;
}

function layoutChoice({ layout, split, columns }: Reading): Choice[] {
  const isIt = ([, option]: readonly [string, Reading]) =>
    option.layout === (layout ?? null) && (option.split === undefined || option.split === (split ?? null));
  const words = columns ? `Each row is an episode, in the columns ${columns}` : LAYOUTS.find(isIt)?.[0];
  return words ? [{ words, undo: { layout: null, split: null, columns: null } }] : [];
}

const EMPTY_LINES = { ignore: "are ignored", missing: "are missing steps", end: "end episodes" };
const binWords = (role: string, count: number) => (count ? `${role} in ${count} ranges` : `${role} are not binned`);

/** What the user has said, apart from `literal`, which nobody chooses. */
export function choicesOf(reading: Reading): Choice[] {
  function choice<Key extends keyof Reading>(key: Key, words: (value: NonNullable<Reading[Key]>) => string): Choice[] {
    const value = reading[key];
    return value === null || value === undefined ? [] : [{ words: words(value), undo: { [key]: null } }];
  }
  const listed = (items: string[]) => items.filter(Boolean).join(", ");
  return [
    choice("sheet", (name) => `Sheet: ${name}`),
    layoutChoice(reading),
    choice("header", (has) => (has ? "The first row is a header" : "No header")),
    choice("row_names", (has) => (has ? "Rows begin with their names" : "Rows have no names")),
    choice("step_separator", (text) => (text ? `Steps are split at “${text}”` : "Each cell is one label")),
    ...LISTED_ROLES.map((role) =>
      choice(role, (names) => `${ROLE_TITLES[role]}: ${names.replaceAll(",", ", ") || "none"}`),
    ),
    choice("where", (conditions) => `Rows to keep: ${listed(conditions) || "all"}`),
    choice("missing", (labels) => (listed(labels) ? `Missing: ${listed(labels)}` : "NA and the like are labels")),
    choice("returning", (way) => `An episode that returns ${way === "new" ? "is a new one" : "goes on"}`),
    choice("empty_lines", (meaning) => `Empty lines ${EMPTY_LINES[meaning]}`),
    choice("dates", (order) => `Dates are ${order}`),
    choice("sort_anyway", (sorts) => (sorts ? "Ordered by time all the same" : "Times may not repeat")),
    choice("single_steps", (may) => `Episodes may ${may ? "" : "not "}all have one step`),
    choice("case", (way) => `Labels that look alike are ${way === "merge" ? "merged" : "kept apart"}`),
    choice("bins", (count) => binWords("Observations", count)),
    choice("action_bins", (count) => binWords("Actions", count)),
    choice("observe_rewards", (are) => `Rewards are ${are ? "" : "not "}predicted`),
  ].flat();
}
