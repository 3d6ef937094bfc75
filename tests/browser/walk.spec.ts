import { button, expect, finished, psr, resultsCsv, test, withoutTimes } from "./helpers";

const ACTIONS = 500;
const ACTIONS_BETWEEN_CHECKS = 100;
const WORKERS = 2;

/** Runs in the page, so that each action lands within milliseconds of the last, in the middle of what that began. */
async function wander({ seed, count }) {
  let state = seed;
  const draw = (size) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * size);
  };
  const pick = (items) => items[draw(items.length)];
  const usable = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => !element.matches(":disabled"));
  const click = (selector) => pick(usable(selector))?.click();
  const enter = (selector, values?) => {
    const control = pick(usable(selector));
    if (!control) return;
    control.value = pick(values ?? [...control.options].map((option) => option.value));
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const drop = (name, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  };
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
    () => enter('[data-key="steps"] > input:not([type])', ["1", "500", "3000", "20000", "5000000", "0", "many"]),
    () => enter('[data-key="trials"] > input:not([type])', ["1", "2", "5", "NaN"]),
    () => enter('[data-key="seed"] > input', ["1", "2", "3"]),
    () => enter(".learner-settings input:not([type])", ["1", "3", "20", "-1"]),
    () => enter('select[aria-label="Measure"], select[aria-label="Speed"], .focus-picker select'),
    () => enter(".sweep select", ["", "", "cg.window", "policy"]),
    () => click(".learner-head input"),
    () => click(".learner-head button, .more, .anytime summary"),
    () => click(".run-bar button"),
    () => click(".run-bar button"),
    () => click('.stage [title^="Keep these"], .pins button'),
    () => click(draw(3) ? "nav[aria-label=Views] a:first-child" : "nav[aria-label=Views] a"),
    () => document.querySelector(".playground") || click("nav[aria-label=Views] a:first-child"),
    () => window.navigation.canGoBack && history.back(),
    () => window.navigation.canGoForward && history.forward(),
    () => draw(3) === 0 && drop(...pick(files)),
  ];
  for (let done = 0; done < count; done++) {
    pick(actions)();
    await new Promise((resolve) => setTimeout(resolve, pick([0, 5, 30, 120])));
    const broken =
      document.querySelector('path[d*="NaN"], [transform*="NaN"]') ??
      document.querySelector("tbody")?.textContent.match(/NaN|undefined/);
    if (broken) throw new Error(`A NaN is drawn at ${location.hash}`);
  }
}

/** A last change, made in the middle of whatever is going on, must leave exactly its own results. */
async function expectNothingStale(page, site, seed) {
  const link = `#v=1&domain=tiger&learner=cg,markov&steps=3000&trials=2&seed=${seed}`;
  await expect(async () => {
    await page.goto(site + link);
    await page.getByLabel("Speed", { exact: true }).selectOption("full", { timeout: 3000 });
    await finished(page, 20_000);
    expect(page.url()).toContain(link.slice(1));
  }).toPass();
  expect(withoutTimes(await resultsCsv(page))).toBe(withoutTimes(psr("run", link)));
  for (const remove of (await page.getByRole("button", { name: /^Remove pin/ }).all()).reverse()) await remove.click();
  const drawn = await page
    .locator(".stage [data-series]")
    .evaluateAll((lines) => lines.map((line) => line.dataset.series));
  expect(drawn).toEqual([
    "Constrained gradient",
    "Constrained gradient, online",
    "Last k steps",
    "Last k steps, online",
  ]);
}

test.use({ serviceWorkers: "block" });

test("a random walk through the page leaves no error, stale curve, spare worker or memory", async ({ page, site }) => {
  test.slow();
  const address = `${site}?workers=${WORKERS}`;
  await page.goto(`${address}#v=1&steps=3000&trials=2`);
  await expect(button(page, "Download CSV")).toBeEnabled();
  const devTools = await page.context().newCDPSession(page);
  const megabytes = [];
  for (let round = 1; round <= ACTIONS / ACTIONS_BETWEEN_CHECKS; round++) {
    await page.evaluate(wander, { seed: round * 7919, count: ACTIONS_BETWEEN_CHECKS });
    await expectNothingStale(page, address, round);
    // The desk, the focus trial, the idle ones, and those of one rerun in Papers.
    await expect.poll(() => page.workers().length).toBeLessThanOrEqual(2 + (WORKERS + 1) + WORKERS);
    await devTools.send("HeapProfiler.collectGarbage");
    megabytes.push((await devTools.send("Runtime.getHeapUsage")).usedSize / 2 ** 20);
  }
  // The first round loads the code of the other views.
  expect(megabytes.at(-1) - megabytes[1], `heap by round: ${megabytes}`).toBeLessThan(3);
});
