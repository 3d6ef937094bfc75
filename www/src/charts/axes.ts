import { ticks as evenTicks, nice } from "d3-array";
import { isNumber, type MaybeNumber, withPowerOfTen } from "../ui/format";
import type { Axis } from "./types";

export interface Tick {
  value: number;
  label: string;
}

interface FittedAxis {
  /** From a value to its share, 0 to 1, of the axis. Values beyond the ends are drawn at the ends. */
  share: (value: number) => number;
  ticks: Tick[];
}

/** A log axis stops here: anything smaller is rounding noise around zero. */
const LOG_FLOOR = 1e-12;
/** Over a smaller ratio than this, a log axis has too few round numbers, and takes evenly spaced ticks. */
const NARROW_RATIO = 4;
/** Ticks take powers of ten below the first, as all numbers do, and from the second on, where they would touch. */
const [SMALL, LARGE] = [0.01, 1e6];
const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });

const powerOfTen = (value: number) =>
  value === 0 ? "0" : withPowerOfTen(Number(value.toPrecision(6)).toExponential());

/** All the ticks of an axis are written in one way. */
const labelFor = (smallest: number, largest: number) =>
  smallest < SMALL || largest >= LARGE ? powerOfTen : plain.format;

/** The numbers `digits` × 10ⁿ, for every decade that touches `low` to `high`. */
export function roundNumbers(low: number, high: number, digits: number[]): number[] {
  const values = [];
  for (let power = Math.floor(Math.log10(low)); power <= Math.ceil(Math.log10(high)); power++) {
    values.push(...digits.map((digit) => Number(`${digit}e${power}`)));
  }
  return values;
}

function extent(values: number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

const shareOf = (value: number, low: number, high: number) => Math.min(1, Math.max(0, (value - low) / (high - low)));

/** Round ends and ticks for a log axis: as fine as there is room for. */
function logTicks(low: number, high: number, tickCount: number, roundEnds: boolean) {
  if (high < NARROW_RATIO * low) {
    const count = Math.max(2, Math.min(5, tickCount - 2));
    const [start, end] = roundEnds ? nice(low, high, count) : [low, high];
    if (start > 0) return { start, end, ticks: evenTicks(start, end, count) };
  }
  const ends = roundEnds ? roundNumbers(low, high, [1, 2, 5]) : [];
  const [start, end] = [ends.findLast((value) => value <= low) ?? low, ends.find((value) => value >= high) ?? high];
  const within = (digits: number[]) => roundNumbers(start, end, digits).filter((tick) => tick >= start && tick <= end);
  const [fine, decades] = [within([1, 2, 5]), within([1])];
  if (fine.length <= tickCount || decades.length < 2) return { start, end, ticks: fine };
  const stride = Math.ceil(decades.length / tickCount);
  return { start, end, ticks: decades.filter((_, index) => index % stride === 0) };
}

function fitLog(values: number[], tickCount: number, roundEnds: boolean, inPowers?: boolean): FittedAxis {
  const drawable = values.filter((value) => value >= LOG_FLOOR);
  const clipped = drawable.length < values.length;
  let [low, high] = drawable.length > 0 ? extent(drawable) : [0.001, 1];
  if (clipped) low = 10 ** Math.floor(Math.log10(low) - 1);
  if (high < 1.02 * low) [low, high] = [low / 1.2, high * 1.2];
  const { start, end, ticks } = logTicks(low, high, tickCount, roundEnds);
  const label = inPowers ? powerOfTen : labelFor(start, ticks.at(-1) ?? 1);
  return {
    share: (value) => shareOf(Math.log(Math.max(value, start)), Math.log(start), Math.log(end)),
    ticks: ticks.map((value, index) => ({ value, label: `${clipped && index === 0 ? "≤" : ""}${label(value)}` })),
  };
}

function fitLinear(values: number[], tickCount: number, roundEnds: boolean): FittedAxis {
  let [low, high] = values.length > 0 ? extent(values) : [0, 1];
  if (low === high) [low, high] = [low - (Math.abs(low) / 2 || 1), high + (Math.abs(high) / 2 || 1)];
  const count = Math.max(2, tickCount - 2);
  if (roundEnds) [low, high] = nice(low, high, count);
  const whole = values.every(Number.isInteger);
  const ticks = evenTicks(low, high, count).filter((tick) => !whole || Number.isInteger(tick));
  const largest = Math.max(...ticks.map(Math.abs));
  const label = labelFor(largest, largest);
  return {
    share: (value) => shareOf(value, low, high),
    ticks: ticks.map((value) => ({ value, label: label(value) })),
  };
}

/** An axis that covers `values`, with at most about `tickCount` ticks. */
export function fitAxis(axis: Axis, values: MaybeNumber[], tickCount: number, roundEnds: boolean): FittedAxis {
  const all = [...values, ...(axis.include ?? [])].filter(isNumber);
  return (axis.scale === "log" ? fitLog : fitLinear)(all, Math.max(2, tickCount), roundEnds, axis.inPowers);
}
