import { expect, test } from "vitest";
import { readSweptValues } from "./sweptValues";

const STEPS = { most: 100_000_000, fractions: false };
const WINDOW = { most: 20_000, fractions: false };
const RATE = { most: 10, fractions: true };

test.each([
  ["100, 400 200", WINDOW, "100 400 200"],
  ["100,200,400", WINDOW, "100 200 400"],
  ["100,200,400, 800", WINDOW, "100 200 400 800"],
  ["2,4,8", STEPS, "2 4 8"],
  ["10,50,100,200", STEPS, "10 50 100 200"],
  ["2, 500;10,", STEPS, "2 500 10"],
  ["none,10", STEPS, "none 10"],
  ["1000,2000, 3000", STEPS, "1000 2000 3000"],
  ["100,300,1000", STEPS, "100 300 1000"],
  ["2,500, 10,250", STEPS, "2500 10250"],
  ["2,500 10,250", STEPS, "2500 10250"],
  ["100, 2 500", STEPS, "100 2500"],
  ["5000, 10,000", STEPS, "5000 10000"],
  ["0.1,0.05,0", RATE, "0.1 0.05 0"],
])("%s has one sensible reading", (text, range, values) => {
  expect(readSweptValues(text, range, [])).toEqual({ values: values.split(" ") });
});

test.each([
  ["2,500", STEPS, "2,500"],
  ["2,500,10,250", STEPS, "2,500,10,250"],
  ["2,500, 10000", STEPS, "2,500"],
  ["1,000,2,000", STEPS, "1,000,2,000"],
  ["0,1; 0,5", RATE, "0,1"],
])("%s is not guessed at", (text, range, unclear) => {
  expect(readSweptValues(text, range, [])).toEqual({ refusal: expect.stringContaining(`“${unclear}” could be`) });
});

test.each([
  ["100,300", "100 300"],
  ["100, 300,500", "100 300 500"],
  ["100,300, 1000", "100 300 1000"],
  ["100, 300,000", "100 300000"],
])("%s is read beside the 100 and 300 that the box showed", (text, values) => {
  expect(readSweptValues(text, STEPS, ["100", "300"])).toEqual({ values: values.split(" ") });
});
