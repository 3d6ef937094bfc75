import { button, expect, finished, psr, resultsCsv, test, withoutTimes } from "./helpers";

const ACTIONS = 500;
const ACTIONS_BETWEEN_CHECKS = 100;
const WORKERS = 2;
/** The query worker, the focus trial, the idle ones, and those of one study in Papers. */
const MOST_WORKERS = 2 + (WORKERS + 1) + WORKERS;
/** Wasm memory never shrinks, so this holds only while every trial is small, however far the device takes it. */
const MOST_MEGABYTES_IN_A_WORKER = 16;

/** Runs in the page, before its own scripts. `memories` holds each living worker's wasm memory, by its number. */
function watchWorkers() {
  let started = 0;
  window.memories = {};
  window.Worker = class extends Worker {
    number = started++;
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => (window.memories[this.number] = data.memoryBytes / 2 ** 20));
    }
    terminate() {
      super.terminate();
      delete window.memories[this.number];
    }
  };
}

/**
 * Runs in the page, so that each action lands within milliseconds of the last, in the middle of what that began.
 * Gives how often each selector that was tried found a control to use.
 */
async function wander({ seed, count, throughPapers }) {
  let state = seed;
  const draw = (size) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * size);
  };
  const pick = (items) => items[draw(items.length)];
  const uses = {};
  const find = (selectors) => {
    const all = [...document.querySelectorAll(selectors)].filter((element) => !element.matches(":disabled"));
    for (const selector of selectors.split(", "))
      uses[selector] = (uses[selector] ?? 0) + Number(all.some((control) => control.matches(selector)));
    return pick(all);
  };
  const click = (selectors) => find(selectors)?.click();
  const enter = (selectors, values?) => {
    const control = find(selectors);
    if (!control) return;
    control.value = pick(values ?? [...control.options].map((option) => option.value));
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const drop = (name, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  };
  const travels = [];
  // A later action may cancel a move through the history.
  const travel = ({ committed, finished }) => travels.push(Promise.allSettled([committed, finished]));
  const files = [
    ["walk.csv", `action,observation\n${Array.from({ length: 400 }, () => `${pick("ab")},${pick("xyz")}`).join("\n")}`],
    [
      "coin.POMDP",
      "discount: 0.9\nvalues: reward\nstates: 2\nactions: 1\nobservations: 2\nT: * uniform\nO: * uniform\n",
    ],
    ["joined.csv", "domain,learner,sweep_value,trial,steps,offline_mse\ntiger,cg,,1,1000,0.1\ntiger,cg,,1,2000,0\n"],
    ["<b>broken.POMDP", "states: -1"],
  ];
  const actions = [
    () => enter("select.world", ["float-reset", "tiger", "paint", "cheese", "network"]),
    () => enter('[data-key="steps"] > input:not([type])', ["1", "500", "3000", "20000", "0", "many"]),
    () => enter('[data-key="trials"] > input:not([type])', ["1", "2", "5", "20", "NaN"]),
    () => enter('[data-key="seed"] > input', ["1", "2", "3"]),
    () => enter(".learner-settings input:not([type])", ["1", "3", "20", "-1"]),
    () => enter('select[aria-label="Measure"], select[aria-label="Speed"], .focus-picker select'),
    () => enter(".sweep select", ["", "", "cg.window", "policy"]),
    () => click(".learner-head input"),
    () => click("[role=tab]"),
    () => click(".learner-head button, .more, .early-stopping summary"),
    () => click(".run-bar button"),
    () => click(".run-bar button"),
    () => click('.run-panel [title^="Keep these"], .pin-head button'),
    // Papers starts large trials, so it has a walk of its own.
    () => click(`nav[aria-label=Views] a${draw(3) ? ":first-child" : ':not([href*="view=papers"])'}`),
    () => document.querySelector(".playground") || click("nav[aria-label=Views] a:first-child"),
    () => window.navigation.canGoBack && travel(window.navigation.back()),
    () => window.navigation.canGoForward && travel(window.navigation.forward()),
    () => draw(3) === 0 && drop(...pick(files)),
  ];
  const inPapers = [
    () => document.querySelector(".papers") || click('nav[aria-label=Views] a[href*="view=papers"]'),
    () => click('[aria-label="Study"] button'),
    () => click('[aria-label="Size"] button'),
  ];
  for (let done = 0; done < count; done++) {
    pick(throughPapers && draw(4) > 0 ? inPapers : actions)();
    await new Promise((resolve) => setTimeout(resolve, pick([0, 5, 30, 120])));
    const broken =
      document.querySelector('path[d*="NaN"], [transform*="NaN"]') ??
      document.querySelector("tbody")?.textContent.match(/NaN|undefined/);
    if (broken) throw new Error(`A NaN is drawn at ${location.hash}`);
  }
  // The browser makes these moves in its own time, and one could otherwise come after the test's next address.
  await Promise.all(travels);
  return uses;
}

/** A last change, made in the middle of whatever is going on, must leave exactly its own results. */
async function expectNothingStale(page, site, round) {
  // The walk never types this seed, so it has not paused or cancelled this run.
  const link = `#domain=tiger&learner=cg,markov&steps=3000&trials=2&seed=${100 + round}`;
  await page.goto(site + link);
  await page.getByLabel("Speed", { exact: true }).selectOption("full");
  await finished(page, 60_000);
  expect(page.url()).toContain(link.slice(1));
  expect(withoutTimes(await resultsCsv(page))).toBe(withoutTimes(psr("run", link)));
  for (const remove of (await page.getByRole("button", { name: /^Remove pin/ }).all()).reverse()) await remove.click();
  const drawn = await page
    .locator(".run-panel [data-series]")
    .evaluateAll((lines) => lines.map((line) => line.dataset.series));
  expect(drawn).toEqual([
    "Constrained gradient",
    "Constrained gradient, online",
    "Last k steps",
    "Last k steps, online",
  ]);
}

/** What the page holds once its garbage is collected. Memory is in megabytes. */
async function holdings(page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("HeapProfiler.collectGarbage");
  const heap = (await devTools.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
  const { nodes, jsEventListeners: listeners } = await devTools.send("Memory.getDOMCounters");
  await devTools.detach();
  const memories = await page.evaluate(() => window.memories);
  return { heap, nodes, listeners, memories, largestWorker: Math.max(...Object.values(memories)) };
}

test.beforeEach(({ page }) => page.addInitScript(watchWorkers));

test("a random walk through the page leaves no error, stale curve, spare worker or memory", async ({ page, site }) => {
  test.slow();
  const address = `${site}?workers=${WORKERS}`;
  await page.goto(`${address}#domain=float-reset&learner=cg,markov&steps=3000&trials=2`);
  await expect(button(page, "Download CSV")).toBeEnabled();
  const heaps = [];
  const unused = new Map();
  for (let round = 1; round <= ACTIONS / ACTIONS_BETWEEN_CHECKS; round++) {
    const uses = await page.evaluate(wander, { seed: round * 7919, count: ACTIONS_BETWEEN_CHECKS });
    for (const [selector, count] of Object.entries(uses))
      unused.set(selector, (unused.get(selector) ?? true) && !count);
    await expectNothingStale(page, address, round);
    await expect.poll(() => page.workers().length).toBeLessThanOrEqual(MOST_WORKERS);
    const { heap, largestWorker } = await holdings(page);
    expect(largestWorker, `round ${round}`).toBeGreaterThan(1);
    expect(largestWorker, `round ${round}`).toBeLessThan(MOST_MEGABYTES_IN_A_WORKER);
    heaps.push(heap);
  }
  expect(
    [...unused.keys()].filter((selector) => unused.get(selector)),
    "selectors that found nothing",
  ).toEqual([]);
  // The first round loads the code of the other views.
  expect(heaps.at(-1) - heaps[1], `heap by round: ${heaps}`).toBeLessThan(1.5);
});

test("a random walk through the studies and their sizes leaves no error or spare worker", async ({ page, site }) => {
  const address = `${site}?workers=${WORKERS}`;
  await page.goto(`${address}#view=papers&size=full`);
  await expect(page.getByRole("status")).toHaveText("Running");
  const uses = await page.evaluate(wander, { seed: 7919, count: ACTIONS_BETWEEN_CHECKS, throughPapers: true });
  for (const name of ["Study", "Size"]) expect(uses[`[aria-label="${name}"] button`], name).toBeGreaterThan(8);
  await expectNothingStale(page, address, 1);
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(MOST_WORKERS);
});

// The walk ends many workers in mid-trial, and a leak with them. Here they live on, and every lap is the same work.
test("the same work done again and again takes no more memory", async ({ page, site }) => {
  test.slow();
  await page.setViewportSize({ width: 1440, height: 3000 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  const link = "#v=1&domain=tiger&learner=cg,tpsr,markov&steps=2000&trials=3&checkpoints=last&panel=inside";
  await page.goto(`${site}?workers=${WORKERS}${link}`);
  const laps = async (first, last) => {
    for (let seed = first; seed <= last; seed++) {
      await page.getByRole("link", { name: "Lessons" }).click();
      await expect(page.getByRole("heading", { level: 1 })).toHaveText("Lessons");
      await page.goto(`${site}?workers=${WORKERS}${link}&seed=${seed}`);
      await finished(page);
      await expect(page.getByRole("heading", { name: "The states it visits" })).toBeVisible();
    }
    return holdings(page);
  };
  const [before, after] = [await laps(1, 8), await laps(9, 28)];
  const story = JSON.stringify({ before, after });
  const survivors = Object.keys(before.memories).filter((number) => number in after.memories);
  expect(survivors.length, story).toBeGreaterThan(1);
  expect(after.largestWorker - before.largestWorker, story).toBeLessThan(1);
  expect(after.heap - before.heap, story).toBeLessThan(1);
  expect(after.nodes - before.nodes, story).toBeLessThan(200);
  expect(after.listeners - before.listeners, story).toBeLessThan(20);
});
