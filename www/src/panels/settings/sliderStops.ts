import { roundNumbers } from "../../charts/axes";
import type { Control } from "../../engine/generated/types";

const ROUND_DIGITS = [1, 1.5, 2, 3, 4, 5, 7];
const MOST_EVEN_STEPS = 50;

/** The values at which a setting's slider stops: its ends, its default, its present value, and round ones between. */
export function sliderStops({ kind, default: usual }: Control, present: string): string[] {
  if (kind.type !== "integer" && kind.type !== "real") return [];
  const { min, max } = kind;
  const whole = kind.type === "integer";
  const even = whole ? Array.from({ length: Math.min(max - min, MOST_EVEN_STEPS) }, (_, step) => min + step) : [];
  const smallest = min > 0 ? min : whole ? 1 : (Number(usual) || max) / 100;
  const between =
    whole && max - min <= MOST_EVEN_STEPS
      ? even
      : [...roundNumbers(smallest, max, ROUND_DIGITS), ...(max <= 1000 ? even.slice(0, 12) : [])];
  const stops = [min, max, Number(usual), Number(present), ...between].filter(
    (value) => value >= min && value <= max && (!whole || Number.isInteger(value)),
  );
  const numbers = [...new Set(stops)].sort((a, b) => a - b).map(String);
  return whole && kind.word ? [kind.word, ...numbers] : numbers;
}
