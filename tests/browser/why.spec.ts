import { deflateRawSync } from "node:zlib";
import { expectAccessible } from "./axe";
import { region } from "./classroom";
import { learner, openAndRun } from "./code";
import { button, expect, finished, press, resultsCsv, test } from "./helpers";
import { numberIn } from "./run-panel";

const SMALL = "#v=3&trials=1&panel=why";

async function panel(page) {
  await finished(page);
  await region(page, "Why it fails").scrollIntoViewIfNeeded();
  return region(page, "Why it fails");
}

/** The two parts must add up to the last offline error of the results table. */
async function expectPartsToAddUp(page, why) {
  const cells = why.getByRole("table", { name: "The error in two parts" }).locator("td:last-child");
  await expect(cells).toHaveCount(4);
  const [state, weights, total] = (await cells.allInnerTexts()).map(numberIn);
  const [header, ...rows] = (await resultsCsv(page)).trim().split("\n");
  const offline = Number(rows.at(-1).split(",")[header.split(",").indexOf("offline_mse")]);
  expect(total / offline).toBeCloseTo(1, 1.9);
  expect((state + weights) / offline).toBeCloseTo(1, 1.9);
}

test("a short memory is blamed on Cheese, and a worst history replays in the maze", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site}${SMALL}&domain=cheese&learner=markov&markov.order=1&steps=10000`);
  const why = await panel(page);
  await expect(why).toContainText("after 10,000 steps");
  await expect(why).toContainText("Most of the error is what the last step cannot express, so try a longer memory.");
  await expectPartsToAddUp(page, why);

  const histories = why.getByRole("list", { name: "Histories" }).locator("button");
  await expect(histories).toHaveCount(5);
  expect(new Set(await histories.allTextContents()).size).toBe(5);
  // A wide panel lists them all, and a narrow one has a number for each.
  await press(histories.nth(1).or(button(why, "2")).filter({ visible: true }));
  await expect(histories.nth(1)).toHaveAttribute("aria-pressed", "true");
  const replay = region(page, "Replay");
  const [, learned, truth] = (await histories.nth(1).innerText()).match(/Learned (\S+), true (\S+)/);
  await expect(replay.getByRole("row", { name: `${learned} ${truth}` })).toBeVisible();

  const places = new Set();
  await replay.getByRole("slider").focus();
  for (let back = 1; back <= 12; back++) {
    await page.keyboard.press("ArrowLeft");
    await expect(replay).toContainText(new RegExp(`${back} steps? before the mistake`));
    places.add(await replay.getByRole("img").getAttribute("aria-label"));
  }
  expect(places.size).toBeGreaterThan(1);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await press(button(replay, "Replay"));
  await expect(replay).toContainText("At the mistake");
  await expect(button(replay, "Replay")).toBeVisible();
  await expectAccessible(page);
});

test("the user's code is diagnosed from the predictions that were scored", async ({ page, site }) => {
  await openAndRun(page, `${site}#v=3&trials=1&domain=float-reset&learner=code&steps=1000`, learner());
  await press(page.getByRole("tab", { name: "Why it fails" }));
  const why = await panel(page);
  await expect(why).toContainText("What its predictions do not tell apart");
  await expectPartsToAddUp(page, why);
});

test("PocMan and a log say why they have nothing to show", async ({ page, site }) => {
  for (const [domain, reason] of [
    ["pocman", "This world has no exact predictions."],
    ["sample-log", "A log holds what happened, and not the true probabilities."],
  ]) {
    await page.goto(`${site}${SMALL}&domain=${domain}&learner=markov&markov.order=0&steps=1000`);
    await expect(await panel(page)).toContainText(reason);
  }
});

test("a world of 1,000 states is diagnosed, and a larger one is told the limit", async ({ page, site }) => {
  for (const [states, expected] of [
    [1000, "try a longer memory"],
    [1001, "The limits are 1,000 hidden states"],
  ] as const) {
    // A ring, whose light is on in every fourth state.
    const rows = Array.from({ length: states }, (_, state) => {
      return `T: 0 : ${state} : ${(state + 1) % states} 1\nO: 0 : ${state} : ${Number(state % 4 === 0)} 1\n`;
    });
    const ring = `discount: 0.9\nvalues: reward\nstates: ${states}\nactions: 1\nobservations: 2\n${rows.join("")}`;
    const world = `domain=ring${states}.POMDP&file.ring${states}.POMDP=${deflateRawSync(ring).toString("base64url")}`;
    await page.goto(`${site}${SMALL}&${world}&learner=markov&markov.order=1&steps=1000`);
    await expect(await panel(page)).toContainText(expected);
  }
});
