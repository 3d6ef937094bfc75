// The lessons' own figures and their code box, used as the lessons say. PSR_LESSON_SEEDS=20 does the exercises in code on 20 seeds.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { root } from "../../scripts/lib/commands.mjs";
import { expectAccessibleAsShown } from "./axe";
import { meansOf, region } from "./classroom";
import { carrying, codeBox, editor, starter } from "./code";
import { button, expect, finished, press, psr, resultsCsv, test, typeSlowly } from "./helpers";

const SEEDS = Number(process.env.PSR_LESSON_SEEDS ?? 1);
const TEXTS = join(root, "www/src/views/lessons/texts");

const experiment = (page, words) => page.getByRole("article").locator("a.experiment").filter({ hasText: words });
const ownLesson = (link) =>
  `#view=lessons&lesson_text=${deflateRawSync(`# Mine\n\n[Look](${link})`).toString("base64url")}`;

async function expectAccessibleOnPhone(page) {
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  await page.setViewportSize({ width: 360, height: 800 });
  await expectAccessibleAsShown(page);
}

test("a belief and a prediction are updated side by side, in the lesson's numbers", async ({ page, site }) => {
  await page.goto(`${site}#view=lessons&lesson=belief`);
  const [belief, predictions] = [region(page, "Belief"), region(page, "Predictions")];
  await press(button(page, "hear it on the left"));
  await expect(belief.getByRole("img", { name: "The belief: tiger-left 0.85, tiger-right 0.15" })).toBeVisible();
  await expect(predictions.getByRole("list", { name: "If you listen" })).toContainText("left 0.745");
  await page.keyboard.press("Enter");
  await expect(belief).toContainText("0.85 × 0.85 = 0.7225");
  await expect(belief).toContainText("0.7225 / 0.745 = 0.9698");
  await expect(predictions).toContainText("−0.1275 × 1 + 1 × 0.745 = 0.6175");
  await expect(predictions).toContainText("0.6175 / 0.745 = 0.8289");
  await press(button(page, "hear it on the right"));
  await expect(predictions).toContainText("0.1275 / 0.1711 = 0.745");
  await press(button(page, "Undo"));
  await expect(predictions).toContainText("0.6175 / 0.745 = 0.8289");
  await expectAccessibleOnPhone(page);
});

test("the reader picks core tests, and sees what they explain and with which weights", async ({ page, site }) => {
  await page.goto(`${site}#view=lessons&lesson=matrix`);
  const picker = region(page, "Pick the core tests");
  const tick = (letter) => press(picker.getByRole("checkbox", { name: new RegExp(`^${letter}:`) }));
  const row = (name) => picker.getByRole("row", { name }).getByRole("cell");
  await tick("A");
  await expect(row(/^Explained/)).toHaveText(["yes", "no", "no", "yes", "no"]);
  await expect(picker).toContainText("No weights give E");
  await tick("B");
  await expect(row(/^Weight of A/)).toHaveText(["1", "0", "1", "0.5", "−0.1275"]);
  await expect(row(/^Weight of B/)).toHaveText(["0", "1", "−1", "0", "1"]);
  await expect(picker).toContainText("the dimension is 2");
  await tick("C");
  await expect(picker).toContainText("You do not need C");

  await press(experiment(page, "Pick core tests for Float-Reset"));
  await expect(picker).toContainText("Tick a column");
  for (const letter of "ABDEH") await tick(letter);
  await expect(picker).toContainText("the dimension is 5");
  await press(experiment(page, "a corner for Tiger"));
  await expect(picker).toContainText("You do not need C");
  await expectAccessibleOnPhone(page);
});

test("a teacher's link to a figure that cannot be drawn says why", async ({ page, site }) => {
  for (const [link, reason] of [
    ["#domain=hallway2&show=belief", "up to 30 hidden states"],
    ["#domain=pocman&show=pick-core-tests", "needs exact probabilities"],
    ["#domain=tiger&learner=code&starter=other&show=code", "starter cannot be “other”"],
  ]) {
    await page.goto(site + ownLesson(link));
    await expect(region(page, "The lesson’s experiment")).toContainText(reason);
  }
});

test("the search is replayed one phase at a time, in a lesson and in the playground", async ({ page, site }) => {
  await page.goto(`${site}#view=lessons&lesson=search`);
  const tree = region(page, "The search tree");
  const [step, tests] = [button(tree, "Step to the next phase"), tree.getByRole("listitem")];
  const expectPhase = async (simulation, phase, nodes, chosen) => {
    await expect(tree).toContainText(`Simulation ${simulation} of 40`);
    await expect(button(tree, phase)).toHaveAttribute("aria-pressed", "true");
    await expect(tree.locator("circle:not(.rollout)")).toHaveCount(nodes);
    await expect(tests).toHaveCount(chosen);
  };
  await finished(page);
  await expectPhase(40, "Backup", 41, 6);
  await press(step);
  await expectPhase(1, "Descent", 1, 0);
  await page.keyboard.press("Enter");
  await expectPhase(1, "Expansion", 2, 1);
  await press(step);
  await expectPhase(1, "Rollout", 2, 6);
  await expect(tree.getByRole("slider")).toHaveAttribute("aria-valuetext", /: 0 visits$/);
  await press(step);
  await expect(tree.getByRole("slider")).toHaveAttribute("aria-valuetext", /: 1 visit, mean score/);
  await press(step);
  await expectPhase(2, "Descent", 2, 0);
  await expect(tree.getByRole("slider")).toHaveAttribute("aria-valuetext", /^The root: 1 visit, mean score/);
  await expectAccessibleOnPhone(page);

  // Here the learner first chooses how many tests to find.
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(
    `${site}#domain=tiger&learner=mcts&mcts.simulations=40&steps=2000&trials=1&checkpoints=last&panel=inside`,
  );
  await finished(page);
  await region(page, "Inside the learner").scrollIntoViewIfNeeded();
  await press(step);
  await expectPhase(1, "Descent", 1, 0);
});

/** The exercises of these lessons: a constant to change, and what must be true of the errors before and after. */
const CHANGES = {
  spectral: {
    constant: "margin",
    values: [2, 0],
    holds: (before, after, noMemory) => before < noMemory / 2 && after > 2 * before,
  },
  em: {
    constant: "states",
    values: [6, 1],
    holds: (before, after, noMemory) => before < noMemory / 2 && Math.abs(after / noMemory - 1) < 0.05,
  },
};

for (const [name, { constant, values, holds }] of Object.entries(CHANGES)) {
  const file = readdirSync(TEXTS).find((other) => other.endsWith(`-${name}.md`));
  const text = readFileSync(join(TEXTS, file), "utf8");
  const [link] = text.match(/#domain=[^)]*starter=[^)]*/);
  const lines = values.map((value) => `const ${constant} = ${value}`);
  const noMemory = () =>
    meansOf(psr("run", `${link.split("&")[0]}&learner=markov&markov.order=0&steps=50000&trials=1`))("offline_mse");

  test(`${name}: the change that the lesson asks for gives its answer, and the reader's own code is kept`, async ({
    page,
    site,
  }) => {
    const own = { text: `${starter(name)}// mine`, base: carrying(starter(name)).split("=")[1] };
    const stored = () => page.evaluate(() => JSON.parse(localStorage.getItem("psr-code-1")).programs);
    await page.goto(`${site}#view=lessons&lesson=${name}`);
    await page.evaluate(
      (one) => localStorage.setItem("psr-code-1", JSON.stringify({ programs: [one], allowed: [] })),
      own,
    );
    await page.reload();
    await press(experiment(page, /^Open/));
    await expect(editor(page)).toContainText(lines[0]);
    for (const line of lines) await expect(page.getByRole("blockquote")).toContainText(line);
    await finished(page);
    const before = meansOf(await resultsCsv(page))("offline_mse");

    await press(editor(page).getByText(lines[0]));
    for (const key of ["Home", ...Array(lines[0].length).fill("ArrowRight"), "Backspace"])
      await page.keyboard.press(key);
    await typeSlowly(page, String(values[1]));
    await expect(codeBox(page)).toContainText("have not run yet");
    await press(button(page, "Run code"));
    await expect(codeBox(page)).not.toContainText("have not run yet");
    await finished(page);
    const after = meansOf(await resultsCsv(page))("offline_mse");
    expect(holds(before, after, noMemory()), `${before}, then ${after}`).toBe(true);

    await page.reload();
    await expect(editor(page)).toContainText(lines[1]);
    await press(button(page, "Back to the first version"));
    await expect(editor(page)).toContainText(lines[0]);
    expect(await stored()).toEqual([{ text: starter(name).replace(...lines), base: "" }, own]);
    if (name === "spectral") await expectAccessibleOnPhone(page);
  });

  if (SEEDS > 1)
    test(`${name}: the answer holds on ${SEEDS} seeds`, async ({ page, site }) => {
      test.setTimeout(0);
      const seeds = Array.from({ length: SEEDS }, (_, index) => index + 1);
      const run = `${link.replace(/&(starter|show)=[^&]*/g, "")}&checkpoints=last&code.seconds=600&sweep=seed:${seeds}`;
      const means = [];
      for (const line of lines) {
        await page.goto("about:blank");
        await page.goto(`${site}${run}&${carrying(starter(name).replace(lines[0], line))}`);
        await press(button(page, "Run code"));
        await finished(page, 0);
        means.push(meansOf(await resultsCsv(page)));
      }
      const level = noMemory();
      const errors = seeds.map((seed) => [seed, ...means.map((mean) => mean("offline_mse", { sweep_value: seed }))]);
      expect(errors.filter(([, before, after]) => !holds(before, after, level))).toEqual([]);
    });
}
