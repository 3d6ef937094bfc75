import type { LineStyle } from "./styles";

export interface ChartPoint {
  x: number;
  y: number;
  /** The edges of the band around `y`. */
  low?: number | null;
  high?: number | null;
  /** How many trials `y` is the mean of. */
  trials?: number;
}

export interface Series {
  label: string;
  style: LineStyle;
  /** In order of x. */
  points: readonly ChartPoint[];
  /** `thin` is a companion of a line of the same colour, `faded` a pinned one, `reference` a baseline, and `dots` a scatter. */
  look?: "thin" | "faded" | "reference" | "dots";
}

export interface Axis {
  label: string;
  scale: "log" | "linear";
  /** Its values are written with powers of ten, however large. It is for a log axis. */
  inPowers?: boolean;
  /** Values that the axis covers even before there are data. */
  include?: readonly number[];
}

export interface ChartData {
  title: string;
  /** Written in bold before the label of the y-axis, and so part of an exported figure. */
  heading?: string;
  /** Says that the lines are not final. It is part of the drawing, and so is exported too. */
  caveat?: string;
  x: Axis;
  y: Axis;
  series: readonly Series[];
  /** A `Legend` elsewhere names the lines, so this chart names them only when it is exported. */
  sharedLegend?: boolean;
  /** What the thick and the thin lines are. It is said once, above the chart, and thin lines have no labels. */
  thickAndThin?: readonly [thick: string, thin: string];
  /** Events, flagged on the x-axis. */
  markers?: readonly { x: number; label: string; colour?: string }[];
  /** Levels, drawn across the chart. */
  references?: readonly { y: number; label: string }[];
}
