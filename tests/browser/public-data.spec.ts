// Other people's data, from file to score, in the page and on the command line.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { root } from "../../scripts/lib/commands.mjs";
import { analysis, answers, compareLearners, expectAnswersOf } from "./analysis";
import { region } from "./classroom";
import { answer, column, fileCard, open, scratch, setRole } from "./files";
import { button, expect, finished, press, psr, resultsCsv, saved, test } from "./helpers";

const folder = process.env.PSR_REFERENCE_DATA;
test.skip(!folder, "PSR_REFERENCE_DATA is not set");
const reference = (name) => resolve(root, folder ?? "", name);

/** Expects the run on the open log to have the bits of the command line, and to beat no memory. */
async function expectBitsOfCommandLine(page, path, flags) {
  await compareLearners(page);
  const table = await resultsCsv(page);
  expect(column(table, "bits")).toEqual(column(psr("run", page.url(), "--domain", path, ...flags), "bits"));
  const noMemory = psr("run", "#learner=markov&markov.order=0&checkpoints=last", "--domain", path, ...flags);
  const bits = Number(column(table, "bits")[column(table, "learner").lastIndexOf("auto")]);
  expect(Number(column(noMemory, "bits")[0]) - bits).toBeGreaterThan(0.02);
}

test("the rat's lasting state, which grows over the days, is on the first screen", async ({ page, site }) => {
  const [path, flags] = [reference("real/rat_choices.csv"), ["--episode", "day"]];
  await page.goto(`${site}#view=data`);
  await open(page, path);
  await answer(page, "for each “day”");
  await expect(fileCard(page)).toContainText("20,000 steps · 80 episodes · 2 actions");
  await finished(page);
  await expect(answers(page)).toHaveText(["Yes", "Yes", "Yes"]);
  const standsOut = region(page, "What stands out");
  const story = standsOut.getByText(
    /lasts about \d{2,3} steps, and grows from 1?\d% of the first 20 episodes to [7-9]\d% of the last 20/,
  );
  for (const part of [...(await answers(page).all()), story, standsOut.locator(".drawn svg")])
    await expect(part).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await expectAnswersOf(analysis(page), psr("analyse", path, ...flags));
  await expectBitsOfCommandLine(page, path, flags);
});

test("the weather has memory, with the answers and bits of the command line", async ({ page, site }) => {
  const [path, flags] = [reference("real/weather.csv"), ["--observation", "wet", "--episode", "city"]];
  await page.goto(`${site}#view=data`);
  await open(page, path);
  await setRole(page, "wet", "Observation");
  await setRole(page, "city", "Episode");
  await expect(fileCard(page)).toContainText("2,922 steps · 2 episodes · 2 observations");
  await expectAnswersOf(analysis(page), psr("analyse", path, ...flags));
  await finished(page);
  // The third answer is a close call.
  await expect(answers(page)).toHaveText(["Yes", "Yes", /Yes|Unsure/]);
  await expectBitsOfCommandLine(page, path, flags);
});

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
    await expect(page).toHaveURL(/domain=\d+\.pautomac/);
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
