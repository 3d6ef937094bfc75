// Every lesson is read from top to bottom, and each claim is checked against the numbers of its experiment.
import { forecast, meansOf, readLesson, region, take } from "./classroom";
import { button, expect, psr, test } from "./helpers";

/** The level of the chart's dotted line, from the mean of a learner with no memory. */
function noMemory(domain) {
  return meansOf(psr("run", `#domain=${domain}&learner=markov&markov.order=0&steps=50000&trials=1&checkpoints=last`))(
    "offline_mse",
  );
}

/** The values of the bars of singular values, from number 1. */
async function singularValues(page) {
  const slider = region(page, "Singular values").getByRole("slider");
  const values = [];
  for (let bar = 0; bar < 9; bar++) {
    await expect(slider).toHaveAttribute("aria-valuetext", new RegExp(`value ${bar + 1}:`));
    values.push(Number((await slider.getAttribute("aria-valuetext")).split(": ")[1].replace(",", "")));
    await slider.press("ArrowRight");
  }
  return values;
}

test("predictions as state", async ({ page, site }) => {
  const lesson = await readLesson(page, site, "predictions");
  await lesson.run("Be the agent");
  const hears = (side) => forecast(page, "Observation", `hear it on the ${side}`);
  const listen = async () => ((await take(page, "listen")).endsWith("left") ? 1 : -1);

  await lesson.says("either side is 0.50");
  await take(page, "open the left door");
  expect((await hears("left")).truth).toBe(0.5);
  await lesson.says("same side again is about 0.74");
  const again = await hears((await listen()) > 0 ? "left" : "right");
  expect(Math.abs(again.truth - 0.745)).toBeLessThan(0.006);
  expect(Math.abs(again.learned - again.truth)).toBeLessThan(0.05);
  await lesson.says("this one number");
  await expect(page.getByRole("table", { name: "Test" }).getByRole("rowheader")).toHaveText([
    /^listen, hear it on the \w+$/,
  ]);

  await lesson.says("it is 0.83 every time");
  const lengths = new Set();
  while (lengths.size < 2) {
    await take(page, "open the left door");
    let [lead, length] = [0, 0];
    for (; Math.abs(lead) < 2; length++) lead += await listen();
    const { learned, truth } = await hears(lead > 0 ? "left" : "right");
    expect(truth).toBe(0.83);
    expect(Math.abs(learned - truth)).toBeLessThan(0.05);
    lengths.add(length);
  }
  await lesson.finish();
});

test("the first lesson's model stays near the truth through a long run of listens", async ({ page, site }) => {
  await (await readLesson(page, site, "predictions")).run("Be the agent");
  await take(page, "open the left door");
  for (let listens = 0; listens < 16; listens++) {
    await take(page, "listen");
    const { learned, truth } = await forecast(page, "Observation", "hear it on the left");
    expect(Math.abs(learned - truth)).toBeLessThan(0.2);
  }
});

test("why the last k steps are not enough", async ({ page, site }) => {
  const lesson = await readLesson(page, site, "memory");
  const deadEnd = () => forecast(page, "Observation", "see a dead end");
  const enterCorridor = async () => {
    while (!(await take(page, "go north", "go west")).endsWith("west corner"));
    await take(page, "go south");
  };

  await lesson.run("Steer the mouse");
  await enterCorridor();
  await lesson.says("The model is sure");
  expect((await deadEnd()).learned).toBeGreaterThan(0.98);
  await take(page, "go east", "go east");
  await lesson.says("the cheese may be next");
  expect((await deadEnd()).truth).toBe(1);
  expect((await forecast(page, "Observation", "find the cheese")).learned).toBeGreaterThan(0.1);

  const orders = await lesson.run("Try every order");
  const byOrder = [0, 1, 2, 3, 4, 5, 6].map((sweep_value) => orders.error("markov", { sweep_value }));
  await lesson.says("one step of memory is best, and four are worse than none");
  expect(byOrder[1]).toBe(Math.min(...byOrder));
  expect(byOrder[4]).toBeGreaterThan(byOrder[0]);

  const { error } = await lesson.run("Here is one beside");
  await lesson.says("under a fifth of the error");
  expect(error("tpsr")).toBeLessThan(error("markov") / 5);

  await lesson.run("has learned a PSR");
  await enterCorridor();
  await take(page, ...Array(10).fill("go east"));
  await lesson.says("Even ten leave it sure");
  expect((await deadEnd()).learned).toBeGreaterThan(0.95);
  await lesson.finish();
});

test("core tests and rank", async ({ page, site }) => {
  const lesson = await readLesson(page, site, "rank");
  await lesson.run("a corner of it");
  await lesson.says("a column of ones");
  const matrix = region(page, "The prediction matrix").getByRole("slider");
  await matrix.press("ArrowLeft");
  await expect(matrix).toHaveAttribute("aria-valuetext", /^p\(the empty test \| .*\) = 1$/);

  await lesson.run("the Shuttle world");
  await lesson.says("the last steep drop comes after bar 7");
  const values = await singularValues(page);
  const drops = values.slice(1).map((next, place) => values[place] / next);
  expect(drops.findLastIndex((drop) => drop > 2) + 1).toBe(7);

  const { error } = await lesson.run("Fit a model of each size");
  const ofSize = (sweep_value) => error("tpsr", { sweep_value });
  await lesson.says("falls with every dimension up to 7, and more than fivefold with that last one");
  for (let size = 2; size < 7; size++) expect(ofSize(size)).toBeLessThan(ofSize(size - 1));
  expect(ofSize(7)).toBeLessThan(ofSize(6) / 5);
  await lesson.says("Further dimensions only fit noise");
  for (const size of [8, 10, 14]) expect(ofSize(size)).toBeGreaterThan(ofSize(7));

  await lesson.run("count the bars");
  await lesson.says("It is 2");
  const bars = await singularValues(page);
  expect(bars.filter((bar) => bar > 2 * bars.at(-1))).toHaveLength(2);
  await lesson.finish();
});

test("learning online", async ({ page, site }) => {
  const [lesson, level] = [await readLesson(page, site, "online"), noMemory("float-reset")];
  await lesson.run("after 5,000 steps");
  const row = region(page, "The next row");
  await expect(row.getByRole("group").getByRole("button")).toHaveText([
    "Conditioning",
    "Regression",
    "Normalising",
    "Gradient",
  ]);
  await button(row, "Slow motion").click();
  await expect(button(row, "Regression")).toHaveAttribute("aria-pressed", "true");
  await expect(row.locator("math")).toBeVisible();

  const { error, mean } = await lesson.run("Watch the error");
  await lesson.says("At 1,000 steps the model is worse than having no memory");
  expect(error("cg", { steps: 1000 })).toBeGreaterThan(level);
  await lesson.says("At 100,000 it is over a hundred times better");
  expect(error("cg")).toBeLessThan(level / 100);
  await lesson.says("They end close together");
  expect(Math.abs(Math.log(mean("online_mse") / error("cg")))).toBeLessThan(Math.log(1.3));

  const both = await lesson.run("run both");
  await lesson.says("levels off at the dotted line, and its dimension stays at 1");
  expect(both.error("cg~careful") / level).toBeCloseTo(1, 1);
  expect(both.mean("dimension", { learner: "cg~careful" })).toBe(1);
  await lesson.finish();
});

test("discovery and its plateaus", async ({ page, site }) => {
  const lesson = await readLesson(page, site, "discovery");
  await lesson.run("the candidates just before");
  await lesson.says("The lowest bar is under the threshold of 10, so its test will be chosen");
  const lowest = region(page, "Discovery").getByRole("listitem").first();
  expect(Number(await lowest.locator("strong").textContent())).toBeLessThan(10);
  const candidate = await lowest.locator("span").first().textContent();

  const whole = await lesson.run("the whole run");
  const chart = page.getByRole("slider");
  await chart.press("Home");
  await expect(chart).toHaveAttribute("aria-valuetext", new RegExp(`chose “${candidate}”`));
  await lesson.says("all over by step 5,000. After that the error still falls more than fiftyfold");
  expect(whole.mean("last_core_step")).toBe(whole.mean("last_core_step", { steps: 5000 }));
  expect(whole.error("cg", { steps: 5000 })).toBeGreaterThan(50 * whole.error("cg"));

  const varied = await lesson.run("Vary it");
  await lesson.says("at 3 no test gets in. At 20 more than ten do");
  expect(varied.mean("dimension", { sweep_value: 3 })).toBe(1);
  expect(varied.mean("dimension", { sweep_value: 20 })).toBeGreaterThan(11);
  await lesson.says("over ten times that at 10");
  expect(varied.error("cg", { sweep_value: 20 })).toBeGreaterThan(10 * varied.error("cg", { sweep_value: 10 }));

  const few = await lesson.run("At a threshold of 5");
  await lesson.says("finds 2 of Float-Reset's 5 dimensions, and from 10,000 steps to 100,000 its error hardly moves");
  await expect(region(page, "The run")).toContainText("2 / 5");
  expect(few.error("cg") / few.error("cg", { steps: 10000 })).toBeGreaterThan(0.8);
  await lesson.says("It ends with under a third of the error, so here the missing tests are the cause");
  expect(few.error("cg~given")).toBeLessThan(few.error("cg") / 3);

  const shuttle = await lesson.run("Shuttle levels off too");
  expect(shuttle.error("cg") / shuttle.error("cg", { steps: 20000 })).toBeCloseTo(1, 0);
  await lesson.says("it finds all 7 dimensions");
  expect(shuttle.mean("core_correct")).toBe(7);

  const { error } = await lesson.run("hand it the true core tests");
  await lesson.says("It levels off just the same");
  expect(error("cg~given") / error("cg")).toBeCloseTo(1, 0);
  await lesson.says("under a third of the error");
  expect(error("cg-plus")).toBeLessThan(error("cg") / 3);
  await lesson.finish();
});

test("the search, and how to fool it", async ({ page, site }) => {
  const lesson = await readLesson(page, site, "search");
  const six = await lesson.run("choose six tests");
  expect(six.mean("dimension")).toBe(7);
  await expect(region(page, "The search tree").getByRole("group").getByRole("button")).toHaveCount(4);
  await expect(region(page, "Clusters of histories").getByRole("table")).toBeVisible();

  await lesson.says("gets down to about 0.29");
  await expect(region(page, "Clusters of histories")).toContainText(/entropy of that move is 0\.(28[5-9]|29[0-4])/);

  const more = await lesson.run("it beats tests chosen at random");
  expect(more.error("mcts")).toBeLessThan(0.8 * more.error("mcts~random"));

  const { error } = await lesson.run("With only three to choose");
  await lesson.says("still reaches an entropy of zero, and yet it predicts about as badly as three random tests");
  await region(page, "Inside the learner").scrollIntoViewIfNeeded();
  await expect(region(page, "Clusters of histories")).toContainText("entropy of that move is 0.000");
  expect(Math.abs(error("mcts") / error("mcts~random") - 1)).toBeLessThan(0.1);
  await lesson.says("predicts better than both");
  expect(error("mcts-plus")).toBeLessThan(0.85 * Math.min(error("mcts"), error("mcts~random")));

  await lesson.run("Beat the search by hand");
  const picking = region(page, "Beat the search");
  const pick = async (label, outcome) => {
    await lesson.says(label);
    await picking.getByLabel("Test to pick").selectOption({ label });
    await button(picking, "Pick").click();
    await expect(picking).toContainText(outcome);
    const figures = (await picking.getByRole("cell").allTextContents()).map(Number);
    await button(picking, `Remove ${label}`).click();
    return figures;
  };
  const [itsEntropy, itsError, entropy, trueError] = await pick(
    "go south, see a dead end",
    "its objective calls worse",
  );
  await lesson.says("it reached an entropy of zero");
  expect(itsEntropy).toBe(0);
  await lesson.says("lower than the search's, but its entropy is over 1");
  expect(trueError).toBeLessThan(itsError);
  expect(entropy).toBeGreaterThan(1);
  const [, , idleEntropy, idleError] = await pick("go east, see the west corner", "at least as well as yours");
  await lesson.says("It tells nothing, and its entropy is zero");
  expect(idleEntropy).toBe(0);
  expect(idleError / noMemory("cheese")).toBeCloseTo(1, 1);
  await lesson.finish();
});

test("comparing methods fairly", async ({ page, site }) => {
  const lesson = await readLesson(page, site, "comparing");
  const amount = await lesson.run("Run two learners");
  await lesson.says("At 5,000 steps, remembering the last two is over ten times better");
  expect(amount.error("markov", { steps: 5000 })).toBeLessThan(amount.error("cg", { steps: 5000 }) / 10);
  await lesson.says("the constrained gradient is over three times better");
  expect(amount.error("cg")).toBeLessThan(amount.error("markov") / 3);

  const seeds = await lesson.run("give each seed one trial");
  await lesson.says("With seed 4 the Markov model wins, and with seed 5 it loses");
  const markovWins = (sweep_value) => seeds.error("markov", { sweep_value }) < seeds.error("cg", { sweep_value });
  expect([4, 5].map(markovWins)).toEqual([true, false]);

  const squared = await lesson.run("by squared error");
  expect(squared.error("cg")).toBeLessThan(squared.error("markov"));
  const { mean } = await lesson.run("by log loss");
  expect(mean("bits", { learner: "cg" })).toBeGreaterThan(mean("bits", { learner: "markov" }));

  const { error } = await lesson.run("Let it choose its own order");
  await lesson.says("it is ahead even at 100,000 steps");
  expect(error("markov")).toBeLessThan(error("cg"));
  await lesson.finish();
});

test("when the world changes", async ({ page, site }) => {
  const lesson = await readLesson(page, site, "change");
  const { mean } = await lesson.run("Run one learner both ways");
  const online = (learner, steps) => mean("online_mse", { learner, steps });
  await lesson.says("both errors jump more than tenfold");
  await button(page, "Table").click();
  const justAfter = page.getByRole("row", { name: /^11,000/ }).getByRole("cell");
  await expect(justAfter).toHaveCount(2);
  for (const [place, learner] of ["stream", "stream~forgetful"].entries()) {
    expect(Number.parseFloat(await justAfter.nth(place).textContent())).toBeGreaterThan(10 * online(learner, 10000));
  }
  await lesson.says("as good as it ever was, and has under a tenth of the other's error");
  expect(online("stream~forgetful", 20000)).toBeLessThan(1.5 * online("stream~forgetful", 10000));
  expect(online("stream~forgetful", 20000)).toBeLessThan(online("stream", 20000) / 10);

  const steady = await lesson.run("keeps everything does better");
  await lesson.says("its error goes on falling");
  expect(steady.error("stream")).toBeLessThan(steady.error("stream~forgetful") / 2);
  expect(steady.error("stream")).toBeLessThan(steady.error("stream", { steps: 10000 }));

  const { error } = await lesson.run("vary the memory");
  await lesson.says("The middle one is best");
  const [short, middle, long] = [200, 2000, 20000].map((sweep_value) => error("stream", { sweep_value }));
  expect(middle).toBeLessThan(Math.min(short, long));
  await lesson.finish();
});

test("using your own data", async ({ page, site }) => {
  const lesson = await readLesson(page, site, "data");
  const { mean } = await lesson.run("Learn the sample log");
  await lesson.says("needs over 0.8 bits, and the PSR under 0.75");
  expect(mean("bits", { learner: "markov" })).toBeGreaterThan(0.8);
  expect(mean("bits", { learner: "auto" })).toBeLessThan(0.75);
  await expect(region(page, "Verdict")).toContainText("by more than chance");

  const model = await lesson.run("its model");
  await lesson.says("is 3, and the states trace a triangle");
  expect(model.mean("dimension")).toBe(3);
  await expect(page.getByRole("img", { name: /^Learned states/ })).toBeVisible();
  await lesson.finish();
  await page.getByRole("article").getByRole("link", { name: "Your data" }).click();
  await expect(page).toHaveTitle(/^Your data/);
});

test("what is it good for?", async ({ page, site }) => {
  const lesson = await readLesson(page, site, "planning");
  const returns = async () => {
    await expect(page.getByText("All plans are made.")).toBeVisible({ timeout: 120_000 });
    return (await region(page, "Returns").locator("td:first-of-type").allTextContents()).map(Number);
  };
  await lesson.run("Plan in the Cheese Maze");
  const [learned, remembering, best, random] = await returns();
  await lesson.says("Random play earns less than 0.3, and the true model's plan about 3.5");
  expect(random).toBeLessThan(0.3);
  expect(best).toBeCloseTo(3.5, 1);
  await lesson.says("earns over 90% of that");
  expect(learned).toBeGreaterThan(0.9 * best);
  await lesson.says("earns under half");
  expect(remembering).toBeLessThan(best / 2);

  await lesson.run("Watch it");
  const [listening, counting] = await returns();
  await lesson.says("It listens for ever, for a return of about −20");
  expect(listening).toBeCloseTo(-20, 0);
  await lesson.says("makes a profit");
  expect(counting).toBeGreaterThan(0);
  await lesson.finish();
});
