export interface LineStyle {
  /** Any CSS colour. */
  colour: string;
  dash?: string;
  /** The path of a point's mark, centred on the origin. */
  mark: string;
}

const COLOURS = 8;
const DASHES = [undefined, "7 4", "11 3 2 3", "2 3", "4 3"];
const CIRCLE = "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
const MARKS = [CIRCLE, "M-2.7-2.7h5.4v5.4h-5.4z", "M0-3.8l3.6 6.2h-7.2z", "M0-3.8L3.8 0 0 3.8-3.8 0z"];
/** Pins of one learner share its colour and dash, so each pin has a mark of its own. */
export const PIN_MARKS = [
  "M0 5l5-8.5h-10z",
  "M-1.3-5h2.6v3.7h3.7v2.6h-3.7v3.7h-2.6v-3.7h-3.7v-2.6h3.7z",
  "M5 0l-8.5 5v-10z",
  "M-4.5-4.5h9l-9 9h9z",
  "M-5 0l8.5 5v-10z",
  "M-1.5-5h3v10h-3z",
];

/** The `index`-th line style. Lines that share a colour differ in dash and mark. */
export function lineStyle(index: number): LineStyle {
  const round = Math.floor(index / COLOURS);
  return {
    colour: `var(--series-${index % COLOURS})`,
    dash: DASHES[index % DASHES.length],
    mark: MARKS[(index + round) % MARKS.length] ?? CIRCLE,
  };
}
