import { prediction, region, stepBy, take } from "./classroom";
import { button, expect, finished, press, psr, resultsCsv, test, withoutTimes } from "./helpers";

const WORLDS = "float-reset tiger paint shuttle maze-4x3 cheese bridge network hallway2 pocman t-maze".split(" ");

/** Counts the page's calls to its workers, by method. */
async function countCalls(page) {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.calls = {};
    Worker.prototype.postMessage = function (message) {
      window.calls[message.method] = (window.calls[message.method] ?? 0) + 1;
      post.call(this, message);
    };
  });
  return (method) => page.evaluate((method) => window.calls[method] ?? 0, method);
}

test("the agent answers to keys and taps, and the predictions follow", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=float-reset&learner=cg&trials=1`);
  await finished(page);
  await button(page, "Be the agent").click();
  // A tick box keeps the focus, and must not keep the keys.
  await page.getByLabel("Show only what the agent sees").dblclick();
  expect(await stepBy(page, () => page.keyboard.press("2"))).toContain("reset");
  await expect(region(page, "The world").getByRole("img")).toHaveAccessibleName("Float-Reset, in the state home");
  // The chances of being home after each float, from Littman, Sutton and Singh 2001.
  for (const chance of [1, 0.5, 0.5, 0.375]) {
    const { learned, truth } = await prediction(page, "Observation", "see that it was home");
    expect(Math.abs(truth - chance)).toBeLessThan(0.006);
    expect(Math.abs(learned - chance)).toBeLessThan(0.08);
    expect(Math.abs((await prediction(page, "Test", "reset, see nothing")).truth - (1 - chance))).toBeLessThan(0.006);
    await take(page, "float");
  }
});

test("every world is drawn, moves, and can be shown as the agent sees it", async ({ page, site }) => {
  await page.goto(`${site}#v=1&learner=markov&markov.order=0&steps=1000&trials=1`);
  const picture = region(page, "The world").getByRole("img");
  const drawings = new Set();
  for (const world of WORLDS) {
    await page.getByLabel("World", { exact: true }).selectOption(world);
    await expect(page).toHaveURL(new RegExp(`domain=${world}`));
    await finished(page);
    await button(page, "Hold the walk").click();
    const first = await picture.innerHTML();
    const stepped = async () => {
      await take(page, "One step of the walk");
      return picture.innerHTML();
    };
    await expect.poll(stepped, { intervals: [0] }).not.toBe(first);
    drawings.add(await picture.innerHTML());
    await page.getByLabel("Show only what the agent sees").check();
    await expect(picture).not.toHaveAccessibleName(/state/);
    drawings.add(await picture.innerHTML());
    await page.getByLabel("Show only what the agent sees").uncheck();
  }
  expect(drawings.size).toBe(2 * WORLDS.length);
});

test("observed rewards show in the walk and in what can be asked", async ({ page, site }) => {
  await page.goto(`${site}#v=3&domain=t-maze&learner=markov&steps=2000&trials=1&rewards=observed`);
  await finished(page);
  await expect(page.getByText("6 observations")).toBeVisible();
  await expect(region(page, "The world")).toContainText("leave the maze and get -1");
  await page.getByRole("tab", { name: "Ask" }).click();
  await expect(page.locator("option", { hasText: /leave the maze and get 1|done \(\+1\)/ }).first()).toBeAttached();
});

test("a question gets the learned answer beside the true one", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=tiger&learner=tpsr&steps=50000&trials=1&checkpoints=last&panel=ask`);
  await finished(page);
  const ask = region(page, "Ask the model");
  await button(ask, "Add to history").click();
  await button(ask, "Add to test").click();
  await expect(ask.getByRole("definition").last()).toHaveText("0.745");
  expect(Number(await ask.getByRole("definition").first().textContent())).toBeCloseTo(0.745, 1);
  await button(ask.getByRole("group", { name: "History" }), "Remove listen, hear it on the left").click();
  await expect(ask.getByRole("definition").last()).toHaveText("0.5");
  await button(ask, "Remove listen, hear it on the left").click();
  await expect(ask.getByRole("definition")).toHaveCount(0);
});

test("looking inside changes no result, and a closed view asks nothing", async ({ page, site }) => {
  const link = "#v=1&domain=shuttle&learner=cg&steps=100000&trials=1";
  const calls = await countCalls(page);
  await page.goto(`${site}${link}&paused=1&panel=inside`);
  await expect(region(page, "The prediction matrix")).toBeVisible();
  await button(page, "Run").dispatchEvent("click");
  await finished(page);
  expect(await calls("snapshot")).toBeGreaterThan(1);
  expect(withoutTimes(await resultsCsv(page))).toBe(withoutTimes(psr("run", link)));

  await page.getByRole("tab", { name: "World" }).click();
  await expect(region(page, "The prediction matrix")).toHaveCount(0);
  const asked = async () => [await calls("snapshot"), await calls("visitedStates")];
  const before = await asked();
  await button(page, "Run").dispatchEvent("click");
  await expect(page.getByRole("status")).toHaveText("Running");
  await finished(page);
  expect(await asked()).toEqual(before);
});

test("an opened door shows what was behind it, and not the tiger's next place", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=tiger&learner=markov&steps=1000&trials=1`);
  await press(button(page, "Be the agent"));
  const picture = region(page, "The world").getByRole("img");
  const seen = new Set();
  for (let opening = 0; opening < 12; opening++) {
    await take(page, "open the left door");
    // Only the tiger's face has ellipses.
    const [face, whole] = [await picture.locator("ellipse").first().boundingBox(), await picture.boundingBox()];
    const metTiger = !(await picture.textContent()).includes("prize");
    expect(face.x < whole.x + whole.width / 2).toBe(metTiger);
    seen.add(metTiger);
  }
  expect(seen.size).toBe(2);
});

test("a picture of the next part or the next episode says so", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=paint&learner=markov&steps=1000&trials=1&episode_length=2`);
  await press(button(page, "Be the agent"));
  const lines = [await take(page, "inspect"), await take(page, "inspect")];
  expect(lines.filter((line) => line.includes("a new episode starts"))).toHaveLength(1);
  await take(page, "ship");
  await expect(region(page, "The world").getByRole("img")).toContainText("the next part");
});

test("the last step is never cut off, and does not move the controls below it", async ({ page, site }) => {
  for (const link of ["domain=bridge&present=1", "domain=pocman"]) {
    await page.goto(`${site}#v=1&${link}&learner=markov&steps=1000&trials=1`);
    await finished(page);
    await press(button(page, "Hold the walk"));
    const heights = new Set();
    for (let step = 0; step < 12; step++) {
      await take(page, "One step of the walk");
      const line = await page.locator(".latest-step").evaluate(({ scrollWidth, clientWidth, clientHeight }) => ({
        hidden: scrollWidth - clientWidth,
        clientHeight,
      }));
      expect(line.hidden).toBe(0);
      heights.add(line.clientHeight);
    }
    expect(heights.size).toBe(1);
  }
});
