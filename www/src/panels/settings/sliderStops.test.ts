import { expect, test } from "vitest";
import { sliderStops } from "./sliderStops";

test("a slider stops at its ends, its default, its present value and round numbers", () => {
  const control = { kind: { type: "integer", min: 100, max: 1200, word: null }, default: "250" };
  expect(sliderStops(control, "333").join(" ")).toBe("100 150 200 250 300 333 400 500 700 1000 1200");
});

test("a short range has every whole number, after its word", () => {
  const control = { kind: { type: "integer", min: 0, max: 3, word: "auto" }, default: "auto" };
  expect(sliderStops(control, "nonsense")).toEqual(["auto", "0", "1", "2", "3"]);
});
