import { isNumber } from "../ui/format";
import { fitAxis, type Tick } from "./axes";
import type { ChartData, ChartPoint, Series } from "./types";

export interface Label {
  series: Series;
  text: string;
  x: number;
  y: number;
}

/** Where everything on a chart goes, in pixels. */
export interface Layout {
  width: number;
  height: number;
  fontSize: number;
  left: number;
  right: number;
  top: number;
  bottom: number;
  x: (value: number) => number;
  y: (value: number) => number;
  xTicks: Tick[];
  yTicks: Tick[];
  /** The series that have something to draw. */
  series: Series[];
  /** Beside the ends of the lines where there is room, and otherwise a legend under the chart. */
  labels: Label[];
  hasLegend: boolean;
  /** The key to thick and thin lines. */
  key: (Pick<Label, "text" | "x" | "y"> & Pick<Series, "look">)[];
}

export const SWATCH_WIDTH = 26;
/** Of a legend, in ems. */
const ROW_HEIGHT = 1.5;
/** Within one label. */
export const LINE_HEIGHT = 1.15;
/** Labels beside the lines may take this share of a chart's width, on up to two lines each. */
const LABEL_SHARE = 0.26;
const MOST_Y_TICKS = 9;

let ruler: OffscreenCanvasRenderingContext2D | null | undefined;
let fontFamily: string | undefined;

function textWidth(text: string, fontSize: number): number {
  ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
  fontFamily ??= getComputedStyle(document.body).fontFamily;
  if (!ruler) return text.length * fontSize * 0.6;
  ruler.font = `500 ${fontSize}px ${fontFamily}`;
  return ruler.measureText(text).width;
}

/** Moves ascending `positions` at least `gap` apart, keeping them between `first` and `last`. */
export function spread(positions: number[], gap: number, first: number, last: number): number[] {
  let floor = first;
  const pushedDown = positions.map((position) => {
    const placed = Math.max(position, floor);
    floor = placed + gap;
    return placed;
  });
  return pushedDown.map((position, index) => Math.min(position, last - gap * (positions.length - 1 - index)));
}

function wrap(text: string, width: number, fontSize: number): string[] {
  const rows: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${rows.at(-1)} ${word}`;
    if (rows.length > 0 && textWidth(longer, fontSize) <= width) rows[rows.length - 1] = longer;
    else rows.push(word);
  }
  return rows;
}

/** Also gives the height of the legend's last row. */
function legendLabels(series: Series[], width: number, top: number, fontSize: number): [Label[], number] {
  const room = (line: Series) => SWATCH_WIDTH + textWidth(line.label, fontSize) + fontSize;
  let [x, y] = [0, top];
  const labels = series.map((line) => {
    if (x > 0 && x + room(line) - fontSize > width) [x, y] = [0, y + fontSize * ROW_HEIGHT];
    const rows = wrap(line.label, width - SWATCH_WIDTH, fontSize);
    const label = { series: line, text: rows.join("\n"), x: x + SWATCH_WIDTH, y };
    x += room(line);
    y += (rows.length - 1) * fontSize * LINE_HEIGHT;
    return label;
  });
  return [labels, y];
}

function directLabels(series: Series[], rowsOf: (line: Series) => string[], frame: Omit<Layout, "labels">): Label[] {
  const end = (line: Series) => frame.y(line.points.at(-1)?.y ?? 0);
  // The second rows of the labels above are taken out, so that all can be spread as if they had one row.
  let above = 0;
  const wanted = series
    .toSorted((a, b) => end(a) - end(b))
    .map((line) => {
      const extra = (rowsOf(line).length - 1) * frame.fontSize * LINE_HEIGHT;
      above += extra;
      return { line, shift: above - extra, y: end(line) - above + extra / 2 };
    });
  const heights = spread(
    wanted.map(({ y }) => y),
    frame.fontSize * 1.4,
    frame.top,
    frame.bottom - above,
  );
  return wanted.map(({ line, shift }, index) => ({
    series: line,
    text: rowsOf(line).join("\n"),
    x: frame.right + 10,
    y: (heights[index] ?? 0) + shift,
  }));
}

/** At the right of the heading if there is room, and otherwise on a row of its own. Also gives the rows above the plot. */
function keyOf({ thickAndThin, heading = "", y, caveat }: ChartData, width: number, fontSize: number) {
  const rows = caveat ? 2 : 1;
  if (!thickAndThin) return { key: [], rows };
  const [thick, thin] = thickAndThin;
  const thinAt = width - textWidth(thin, fontSize);
  const thickAt = thinAt - SWATCH_WIDTH - 1.25 * fontSize - textWidth(thick, fontSize);
  const fits = 1.25 * textWidth(heading, fontSize) + textWidth(y.label, fontSize) + 2 * SWATCH_WIDTH < thickAt;
  const height = fontSize * (0.78 + (fits ? 0 : 1.3 * rows));
  const key = [
    { text: thick, x: thickAt, y: height },
    { text: thin, x: thinAt, y: height, look: "thin" as const },
  ];
  return { key, rows: fits ? rows : rows + 1 };
}

/** Each name beside its single dot, on the side that is free, and moved down past any name that it would cover. */
function dotLabels(series: Series[], frame: Omit<Layout, "labels">): Label[] {
  const lineHeight = frame.fontSize * 1.2;
  const boxes = series.flatMap((line) =>
    line.points.map((point) => {
      const [x, y, width] = [frame.x(point.x), frame.y(point.y), textWidth(line.label, frame.fontSize) + 8];
      const inTheWay = (dot: ChartPoint) =>
        frame.x(dot.x) > x && frame.x(dot.x) < x + width + 8 && Math.abs(frame.y(dot.y) - y) < lineHeight;
      const onLeft =
        x + width > frame.width || (x - width > frame.left && series.some((other) => other.points.some(inTheWay)));
      return { series: line, text: line.label, width, x: onLeft ? x - width : x + 8, y };
    }),
  );
  boxes.sort((a, b) => a.y - b.y);
  for (const [index, box] of boxes.entries()) {
    for (const above of boxes.slice(0, index).sort((a, b) => a.y - b.y)) {
      const sideBySide = box.x > above.x + above.width || above.x > box.x + box.width;
      if (!sideBySide && Math.abs(box.y - above.y) < lineHeight) box.y = above.y + lineHeight;
    }
  }
  return boxes;
}

export function layOut(chart: ChartData, width: number, height: number, fontSize: number): Layout {
  const series = chart.series
    .map((line) => ({ ...line, points: line.points.filter((point) => isNumber(point.x) && isNumber(point.y)) }))
    .filter((line) => line.points.length > 0);
  const points = series.flatMap((line) => line.points);
  const { key, rows } = keyOf(chart, width, fontSize);
  const [top, bottom] = [fontSize * (1.1 + 1.3 * rows), height - fontSize * 3.4];

  // A band's lower edge may plunge towards zero, and must not squeeze the lines of a log chart.
  const lows = points.map(({ y, low }) => (chart.y.scale === "log" && isNumber(low) ? Math.max(low, y / 2) : low));
  const levels = [
    ...points.flatMap(({ y, high }) => [y, high]),
    ...lows,
    ...(chart.references ?? []).map(({ y }) => y),
  ];
  const yAxis = fitAxis(chart.y, levels, Math.min(MOST_Y_TICKS, Math.round((bottom - top) / (fontSize * 2.5))), true);
  const widest = (texts: string[]) => Math.max(0, ...texts.map((text) => textWidth(text, fontSize)));
  const left = Math.ceil(widest(yAxis.ticks.map(({ label }) => label))) + 10;

  const named = series.filter(({ look }) => look !== "thin" || !chart.thickAndThin);
  const rowsOf = (line: Series) => wrap(line.label, width * LABEL_SHARE - 14, fontSize);
  const labelRoom = widest(named.flatMap(rowsOf)) + 14;
  const singleDots = series.every((line) => line.look === "dots" && line.points.length === 1);
  const labelled = !singleDots && (series.length > 1 || series[0]?.label !== chart.y.label);
  const crowded =
    chart.sharedLegend ||
    labelRoom > width * LABEL_SHARE ||
    named.some((line) => rowsOf(line).length > 2) ||
    named.flatMap(rowsOf).length * fontSize * 1.4 > bottom - top;
  const hasLegend = labelled && (crowded || series.some((line) => line.look === "dots"));
  const right = width - (labelled && !hasLegend ? Math.max(labelRoom, fontSize * 2.2) : fontSize * 2.2);
  const places = points.map(({ x }) => x);
  const xAxis = fitAxis(chart.x, places, Math.round((right - left) / (fontSize * 5.5)), singleDots);

  const inset = 6;
  const frame = {
    ...{ width, height, fontSize, left, right, top, bottom, series, hasLegend, key },
    x: (value: number) => left + inset + xAxis.share(value) * (right - left - inset),
    y: (value: number) => bottom - yAxis.share(value) * (bottom - top),
    xTicks: xAxis.ticks,
    yTicks: yAxis.ticks,
  };
  if (singleDots) return { ...frame, labels: dotLabels(series, frame) };
  if (!hasLegend) return { ...frame, labels: labelled ? directLabels(named, rowsOf, frame) : [] };
  const [labels, lastRow] = legendLabels(named, width, height + fontSize, fontSize);
  return { ...frame, labels, height: lastRow + fontSize };
}
