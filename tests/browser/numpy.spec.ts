// The manual's Python, run as it is printed.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/commands.mjs";
import { testPython } from "../../scripts/lib/python.mjs";
import { scratch } from "./files";
import { expect, psr, test } from "./helpers";

const snippets = [...readFileSync(join(root, "docs", "files.md"), "utf8").matchAll(/```python\n(.*?)```/gs)].map(
  ([, code]) => code,
);
const DRIVER = `
import csv, itertools, json, sys
model = json.load(open(sys.argv[1]))
for _, rows in itertools.groupby(csv.DictReader(open(sys.argv[2])), lambda row: row["episode"]):
    for prediction in predict(model, [(row["action"], row["observation"] or None) for row in rows]):
        print(*prediction, sep=",")
`;

const numbers = (table) =>
  table
    .trim()
    .split(/[,\r\n]+/)
    .map(Number);

/** Two observations in eleven are left out, but none at the end of an episode. */
const withBlanks = (table: string) =>
  table
    .split("\n")
    .map((row, line) =>
      line % 100 > 0 && line % 11 < 2 && line % 100 < 99 ? row.replace(/[^,]*(,[^,]*)$/, "$1") : row,
    )
    .join("\n");

for (const learner of ["auto", "cg", "tpsr", "mcts", "em", "markov", "recurrent"]) {
  test(`NumPy reproduces the predictions of ${learner}`, () => {
    const python = testPython();
    const simulated = (link) => scratch("log.csv", withBlanks(psr("simulate", `domain=cheese&${link}`)));
    // So few steps leave a poor model, which needs its guard.
    const [training, log] = [
      simulated("steps=3000&episode_length=100"),
      simulated("steps=600&seed=2&episode_length=200"),
    ];
    const model = scratch("model.json");
    psr("fit", training, "--learner", learner, "--out", model);
    const own = snippets.find((code) => code.includes(`model["${learner}"]`)) ?? "";
    const script = scratch("predict.py", snippets[0] + own + DRIVER);
    const found = numbers(execFileSync(python, [script, model, log], { encoding: "utf8" }));
    const expected = numbers(psr("predict", model, log).replace(/.*\n/, ""));
    expect(found).toHaveLength(600 * 7);
    const gaps = found.map((value, index) => Math.abs(value - expected[index]));
    // The network alone computes in single precision.
    expect(Math.max(...gaps)).toBeLessThan(learner === "recurrent" ? 1e-5 : 1e-8);
  });
}
