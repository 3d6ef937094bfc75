import { expect, test } from "vitest";
import { formatNumber } from "../ui/format";
import { fitAxis } from "./axes";
import { chartCsv } from "./export";
import { spread } from "./layout";
import { lineStyle } from "./styles";

const log = { label: "", scale: "log" };
const labels = (axis) => axis.ticks.map((tick) => tick.label);

test("a log axis has round, readable ticks", () => {
  expect(labels(fitAxis(log, [1000, 1e6], 5, false))).toEqual(["10³", "10⁴", "10⁵", "10⁶"]);
  expect(labels(fitAxis(log, [1000, 1e5], 4, false))).toEqual(["1,000", "10,000", "100,000"]);
  expect(labels(fitAxis(log, [0.03, 0.4], 8, true))).toEqual(["0.02", "0.05", "0.1", "0.2", "0.5"]);
  expect(labels(fitAxis(log, [1.2e-4, 0.08], 4, true))).toEqual(["10⁻⁴", "10⁻³", "10⁻²", "10⁻¹"]);
});

test("a table writes a small number as an axis does", () => {
  expect([1.51e-4, -2e-12, 0.0231, 0, 1e5].map(formatNumber)).toEqual([
    "1.51×10⁻⁴",
    "-2.00×10⁻¹²",
    "0.0231",
    "0",
    "100,000",
  ]);
  expect(labels(fitAxis({ label: "", scale: "linear" }, [0, 0.004], 4, true))).toEqual(["0", "2×10⁻³", "4×10⁻³"]);
});

test("zero on a log axis is drawn at a labelled floor", () => {
  const axis = fitAxis(log, [0, 0.02, 0.5], 4, true);
  expect(axis.share(0)).toBe(0);
  expect(labels(axis)[0]).toBe("≤10⁻³");
});

test("any values give ticks, and finite places in order", () => {
  const awkward = [0, -1, 1e-300, 1e-12, 1e-5, 0.3, 1, 1.0000001, 7, 1000, 2 ** 32, Number.NaN, 1 / 0];
  for (const scale of ["log", "linear"]) {
    for (const values of [[], ...awkward.flatMap((a) => awkward.map((b) => [a, b]))]) {
      const axis = fitAxis({ label: "", scale }, values, 5, true);
      const shares = values
        .filter(Number.isFinite)
        .sort((a, b) => a - b)
        .map(axis.share);
      expect(axis.ticks.length, `${scale} ${values}`).toBeGreaterThan(0);
      expect(
        shares.every((share, at) => share >= (shares[at - 1] ?? 0) && share <= 1),
        `${scale} ${values}`,
      ).toBe(true);
    }
  }
});

test("labels are moved apart and kept inside", () => {
  expect(spread([10, 12, 99, 100], 10, 0, 100)).toEqual([10, 20, 90, 100]);
});

test("no two of the first forty line styles are alike", () => {
  expect(new Set(Array.from({ length: 40 }, (_, index) => JSON.stringify(lineStyle(index)))).size).toBe(40);
});

test("a label stays text in a spreadsheet", () => {
  const series = [{ label: "=1+1, or so", points: [{ x: 1, y: -2 }] }];
  expect(chartCsv({ x: { label: "x" }, y: { label: "y" }, series })).toBe(
    `series,x,y,low,high\n"'=1+1, or so",1,-2,,\n`,
  );
});
