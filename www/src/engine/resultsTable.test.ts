import { expect, test } from "vitest";
import { readResultsTable } from "./resultsTable";

const HEADER = "domain,learner,sweep_value,trial,steps,offline_mse\n";
const read = (text) => readResultsTable(new Blob([text]));

test("parts joined with their headers, a byte order mark and CRLF read as one table", async () => {
  const rows = await read(`\uFEFF${HEADER}tiger,cg,,1,10,0.5\n\n${HEADER}tiger,cg,,2,10,\n`.replaceAll("\n", "\r\n"));
  expect(rows.map((row) => [row.trial, row.sweep_value, row.offline_mse, row.bits])).toEqual([
    [1, null, 0.5, null],
    [2, null, null, null],
  ]);
});

test.each([
  ["a,b\n1,2", /does not name domain, learner, trial, steps/],
  [HEADER, /no rows/],
  [`${HEADER}tiger,cg,,1,10,NaN`, /Line 2: offline_mse cannot be “NaN”/],
  [`${HEADER}tiger,cg,,1.5,10,1`, /Line 2: trial .* whole number/],
  [`${HEADER}tiger,cg,,1`, /Line 2 has 4 cells/],
  [`${HEADER}tiger,cg,,1,10,1\ntiger,cg,,1,10,2`, /Lines 2 and 3 are the same trial/],
])("%j is refused", async (text, reason) => {
  await expect(read(text)).rejects.toThrow(reason);
});
