// Other people's data, from file to score, in the page and on the command line.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { root } from "../../scripts/lib/commands.mjs";
import { column, fileCard, open, scratch, setRole, verdict } from "./files";
import { button, expect, finished, press, psr, resultsCsv, saved, test } from "./helpers";

const folder = process.env.PSR_REFERENCE_DATA;
test.skip(!folder, "PSR_REFERENCE_DATA is not set");
const reference = (name) => resolve(root, folder ?? "", name);

for (const [name, columns, sizes, answer] of [
  ["rat_choices.csv", { Episode: "day" }, "20,000 steps · 80 episodes · 2 actions", "Yes."],
  [
    "weather.csv",
    { Observation: "wet", Episode: "city" },
    "2,922 steps · 2 episodes · 2 observations",
    "simple memory does at least",
  ],
]) {
  test(`${name} gets a verdict, with the bits of the command line`, async ({ page, site }) => {
    const path = reference(`real/${name}`);
    await page.goto(`${site}#view=data`);
    await open(page, path);
    for (const [role, heading] of Object.entries(columns)) await setRole(page, heading, role);
    await expect(fileCard(page)).toContainText(sizes);
    await expect(verdict(page)).toContainText(answer, { timeout: 150_000 });
    await finished(page);
    const flags = Object.entries(columns).flatMap(([role, heading]) => [`--${role.toLowerCase()}`, heading]);
    const table = await resultsCsv(page);
    expect(column(table, "bits")).toEqual(column(psr("run", page.url(), "--domain", path, ...flags), "bits"));
    const noMemory = psr("run", "#learner=markov&markov.order=0&checkpoints=last", "--domain", path, ...flags);
    const bits = Number(column(table, "bits")[column(table, "learner").lastIndexOf("auto")]);
    expect(Number(column(noMemory, "bits")[0]) - bits).toBeGreaterThan(0.02);
  });
}

/** The competition's score, less the least that is possible. */
function gapToTruth(table, solution) {
  const truths = solution.trim().split(/\s+/).slice(1).map(Number);
  const learned = column(table, "log2_probability").map((cell) => 2 ** Number(cell));
  const total = learned.reduce((sum, chance) => sum + chance);
  const score = (chances) => 2 ** -truths.reduce((sum, truth, index) => sum + truth * Math.log2(chances[index]), 0);
  return score(learned.map((chance) => chance / total)) - score(truths);
}

// Two learners share the problems, since auto is slow on the larger ones. The gap to beat is the better of
// hmmlearn's and scikit-splearn's, from docs/hidden-state-learners.md.
for (const [problem, learner, peerGap] of [
  [14, "auto", 0.046],
  [24, "auto", 0.011],
  [29, "tpsr", 0.17],
  [31, "tpsr", 0.34],
]) {
  test(`PAutomaC problem ${problem} scores nearer to the truth than the peers do`, async ({ page, site }) => {
    const [training, strings, solution] = [".train.gz", ".test", "_solution.txt"].map((ending) =>
      reference(`pautomac/${problem}.pautomac${ending}`),
    );
    await page.goto(`${site}#view=data`);
    await open(page, training);
    await expect(fileCard(page)).toContainText("20,000 episodes");
    // Opening a file goes to a link of its own, which must come first.
    await expect(page).toHaveURL(/learner=auto/);
    await page.goto(`${site}#view=data&domain=${problem}.pautomac.train.gz&learner=${learner}&paused=1`);
    await expect(page.getByRole("status")).toHaveText("Paused");
    await press(button(page, "Fit and keep a model"));
    await page.getByLabel("Open a log").setInputFiles(strings, { timeout: 150_000 });
    const table = String(await saved(page, button(page, "Scores")));
    const model = scratch("model.json");
    psr("fit", training, "--learner", learner, "--out", model);
    expect(table).toBe(psr("score", model, strings));
    const gap = gapToTruth(table, readFileSync(solution, "utf8"));
    expect(gap).toBeGreaterThan(0);
    expect(gap).toBeLessThan(peerGap);
  });
}

test("a world of a thousand states runs, and is too large for a link", async ({ page, site }) => {
  await page.goto(`${site}#view=data&learner=markov&steps=2000&trials=1`);
  await open(page, reference("pomdp/corpus/fourth.POMDP.gz"));
  await expect(fileCard(page)).toContainText(/1,052 states.*too large for a link/s);
  await finished(page);
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await expect(page.getByText(/dimension 1,?049/)).toBeVisible();
});
