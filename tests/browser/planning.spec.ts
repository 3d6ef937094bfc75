import { button, expect, finished, press, psr, test } from "./helpers";
import { holdJobsFrom, openTab } from "./run-panel";

const AUTO = "Automatic";
const panel = (page) => page.getByRole("region", { name: "Act on what was learned" });
const returnOf = async (page, agent) =>
  Number(
    (await panel(page).getByRole("row", { name: agent }).getByRole("cell").first().textContent()).replaceAll(",", ""),
  );

test("the page plans with auto, measures the returns of psr plan, and shows the agent where it is", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#v=1&domain=cheese&learner=cg&steps=10000&trials=1`);
  await finished(page);
  await openTab(page, "Act");
  await press(button(page, "Learn and plan"));
  await expect(panel(page)).toContainText("All plans are made.", { timeout: 60_000 });
  await expect(panel(page).getByRole("figure")).toBeInViewport({ ratio: 1 });
  await expect(panel(page).getByRole("heading", { level: 3 })).toContainText(AUTO);

  const printed = psr("plan", page.url(), "--learner", "auto").trim().split("\n")[1].split(",").slice(1).map(Number);
  const shown = await Promise.all([AUTO, "true model", "Random"].map((agent) => returnOf(page, agent)));
  expect(shown).toEqual(printed.map((value) => Number(value.toPrecision(3))));
  expect(shown[0]).toBeGreaterThan(4 * shown[2]);

  await expect(panel(page).getByRole("img", { name: "The planned agent in its world" })).toBeVisible();
  await expect(panel(page).getByRole("region", { name: "Action values" }).getByRole("row")).toHaveCount(5);
  await expect(panel(page)).toContainText("Last reward: 1", { timeout: 30_000 });

  await button(page, "Stop planning").click();
  await expect(button(page, "Learn and plan")).toBeVisible();
  expect(page.url()).not.toContain("plan.");
});

test("a learner that cannot plan here says why, and the others go on", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=bridge&learner=cg,markov&steps=2000&trials=2&plan.episodes=50`);
  await expect(panel(page)).toContainText("All plans are made.", { timeout: 60_000 });
  await expect(panel(page).getByRole("alert")).toContainText("cg cannot run on bridge");
  await expect(panel(page)).toContainText("over 50 steps");
  expect(await returnOf(page, "Last k steps")).toBeLessThan(0);
});

test("plans outlast a change of focus or of view", async ({ page, site }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.planned = [];
    Worker.prototype.postMessage = function (call) {
      if (call.method === "startPlanning") window.planned.push(call.args[1]);
      post.call(this, call);
    };
  });
  await page.goto(`${site}#domain=tiger&learner=markov,auto&steps=1000&trials=2&plan.episodes=20`);
  await expect(panel(page)).toContainText("All plans are made.", { timeout: 60_000 });
  await page.evaluate(() => window.planned.splice(0));
  await page.getByLabel("Learner shown").selectOption("auto");
  await expect(panel(page).getByRole("heading", { level: 3 })).toContainText(AUTO);
  for (const name of ["Lessons", "Playground"]) await press(page.getByRole("link", { name, exact: true }));
  await expect(panel(page).getByRole("heading", { level: 3 })).toContainText(AUTO);
  await expect(panel(page)).toContainText("All plans are made.");
  // Only the agent that came into focus had to be made again.
  expect(await page.evaluate(() => [...new Set(window.planned)])).toEqual([1]);
});

test("the first plan does not wait for the experiment, and Cancel stops both", async ({ page, site }) => {
  await page.addInitScript(holdJobsFrom, 1);
  await page.goto(`${site}#domain=tiger&learner=markov&steps=10000000&trials=2`);
  await openTab(page, "Act");
  await press(button(page, "Learn and plan"));
  await expect(panel(page).getByRole("rowheader").first()).toContainText(AUTO);
  await expect(page.getByRole("status")).toHaveText("Running");
  await press(button(page, "Cancel"));
  await expect(panel(page)).toContainText("Planning was cancelled");
  await expect(panel(page).getByRole("figure")).toContainText("4 runs to go");
});

test("a link that opens paused plans nothing until Run", async ({ page, site }) => {
  await page.goto(`${site}#domain=tiger&learner=markov&steps=1000&trials=2&plan.episodes=20&paused=1`);
  await expect(panel(page)).toContainText("2 runs to go");
  await expect(panel(page)).toContainText("No plans yet");
  await press(button(page, "Run"));
  await expect(panel(page)).toContainText("All plans are made.");
});

test("a model that promised more than its plan earned shows the next action, and no values", async ({ page, site }) => {
  await page.goto(`${site}#domain=tiger&learner=tpsr&steps=300&trials=1&plan.episodes=300`);
  await expect(panel(page)).toContainText(/Next: (listen|open)/);
  await expect(panel(page).getByRole("region", { name: "Action values" })).toHaveCount(0);
});

test("planning stops with a change of setting, and goes on after Back", async ({ page, site }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.workers = { planning: new Set(), held: true };
    Worker.prototype.postMessage = function (call) {
      if (call.method === "advancePlanning" && window.workers.held) window.workers.planning.add(this);
      else post.call(this, call);
    };
    const terminate = Worker.prototype.terminate;
    Worker.prototype.terminate = function () {
      window.workers.planning.delete(this);
      terminate.call(this);
    };
  });
  const planning = () => page.evaluate(() => window.workers.planning.size);
  await page.goto(`${site}?workers=2#domain=tiger&learner=markov&steps=1000&trials=3&plan.episodes=20`);
  await expect.poll(planning).toBe(2);
  await press(button(page, "Stop planning"));
  await expect.poll(planning).toBe(0);
  await page.evaluate(() => (window.workers.held = false));
  await page.goBack();
  await expect(panel(page)).toContainText("All plans are made.");
  await expect(panel(page).getByRole("rowheader").first()).toHaveText("Last k steps");
});
