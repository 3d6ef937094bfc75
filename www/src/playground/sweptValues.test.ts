import { expect, test } from "vitest";
import { readSweptValues } from "./sweptValues";

test.each([
  ["100, 400 200", ["100", "400", "200"]],
  ["100,200,400", ["100", "200", "400"]],
  ["2,4,8", ["2", "4", "8"]],
  ["2, 500;10,", ["2", "500", "10"]],
  ["0.1,0.05,0", ["0.1", "0.05", "0"]],
  ["none,10", ["none", "10"]],
])("%s can be read in one way only", (text, values) => {
  expect(readSweptValues(text, 20_000)).toEqual({ values });
});

test.each([
  ["2,500, 10,250", "2,500"],
  ["2,500", "2,500"],
  ["100, 2 500", "2 500"],
  ["1,000,2,000", "1,000,2,000"],
  ["0,1; 0,5", "0,1"],
])("%s is not guessed at", (text, unclear) => {
  expect(readSweptValues(text, 20_000)).toEqual({ refusal: expect.stringContaining(`“${unclear}” could be`) });
});
