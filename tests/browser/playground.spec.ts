import { csvParse } from "d3-dsv";
import { region } from "./classroom";
import { carrying, learner } from "./code";
import { button, expect, finished, press, resultsCsv, setField, test, typeSlowly } from "./helpers";
import { line, numberIn, openTab, panelTab, runPanel, summary } from "./run-panel";

const SMALL = "#domain=tiger&learner=cg,markov&steps=2000&trials=1";
const openedTab = (page) => page.getByRole("tab", { selected: true });

test("the playground is one screen, and its tabs keep their work and stay with the run's controls", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#domain=float-reset&learner=cg,stream,markov&steps=5000&trials=1`);
  await finished(page);
  for (const [width, height] of [
    [1440, 900],
    [1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    const inView = [
      button(page, "Download CSV"),
      page.getByRole("status"),
      panelTab(page, "Why it fails"),
      summary(page),
      region(page, "Who won"),
    ];
    for (const part of inView) await expect(part).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
  }
  await expect(runPanel(page).locator(".key")).toHaveText(["offline", "online"]);

  // The table, the state and the list count the same tests.
  const dimension = await summary(page).getByRole("row").nth(1).getByRole("cell").nth(3).textContent();
  await expect(page.getByText("Core tests found")).toHaveText(`Core tests found: ${dimension}`);
  await expect(region(page, "The state")).toContainText(`there are ${dimension}.`);

  await press(button(page, "Be the agent"));
  await press(panelTab(page, "World"));
  for (const name of ["Inside", "Ask"]) {
    await page.keyboard.press("ArrowRight");
    await expect(openedTab(page)).toHaveText(name);
  }
  await expect(page).toHaveURL(/panel=ask/);
  await page.getByLabel("Action", { exact: true }).selectOption("reset");
  await openTab(page, "World");
  await expect(button(page, "Be the agent")).toHaveAttribute("aria-pressed", "true");
  await openTab(page, "Ask");
  await expect(page.getByLabel("Action", { exact: true })).toHaveValue("1");

  await page.setViewportSize({ width: 390, height: 844 });
  await openTab(page, "Inside");
  await region(page, "The states it visits").scrollIntoViewIfNeeded();
  for (const part of [button(page, "Run"), page.getByRole("status"), panelTab(page, "Why it fails")])
    await expect(part).toBeInViewport({ ratio: 0.95 });
});

test("a link chooses the tab, and hides or locks tabs", async ({ page, site }) => {
  for (const [keys, name] of [
    ["plan.episodes=20", "Act"],
    ["plan.episodes=20&panel=inside", "Inside"],
    ["panel=ask&hide=ask", "World"],
    ["hide=side", "Inside"],
    [`learner=code&${carrying(learner())}`, "Code"],
    ["panel=ask&lock=panel", "Ask"],
  ]) {
    await page.goto(`${site}${SMALL}&paused=1&${keys}`);
    await expect(openedTab(page), keys).toHaveText(name);
  }
  await expect(panelTab(page, "World")).toBeDisabled();
  await page.goto(`${site}${SMALL}&embed=1&panel=inside`);
  await expect(region(page, "The prediction matrix")).toBeVisible();
  await expect(page.getByRole("tab")).toHaveCount(0);
  await page.goto(`${site}${SMALL}&panel=nowhere`);
  await expect(page.getByRole("alert")).toHaveText(/panel.*nowhere/);
});

test("the winner and its lead are those of the saved table, and a pin has a row and a name", async ({ page, site }) => {
  const link = `${site}#domain=cheese&learner=markov,markov~b&markov.order=0&markov~b.order=1&steps=2000&checkpoints=last`;
  const verdict = region(page, "Who won");
  await page.goto(`${link}&trials=1`);
  await expect(verdict).toContainText(/Last k steps b is ahead\..*One trial cannot tell that from chance/);
  await page.goto(`${link}&trials=6`);
  await expect(verdict).toContainText(/Last k steps b won\..*more than chance \(6 of 6 trials/);
  const rows = csvParse(await resultsCsv(page));
  const [worse, better] = ["markov", "markov~b"].map(
    (name) => rows.filter((row) => row.learner === name).reduce((sum, row) => sum + Number(row.offline_mse), 0) / 6,
  );
  await expect(verdict).toContainText(`${Number((worse / better).toPrecision(2))} times lower`);

  await press(button(page, "Pin"));
  await press(page.getByLabel("Name of pin 1"));
  await typeSlowly(page, "<b>old", 40);
  await press(button(page, "Settings of markov~b"));
  await setField(page, "markov~b.order", 0);
  await expect(verdict).toContainText("A tie.");
  await expect(line(runPanel(page), "Last k steps b (<b>old)")).toHaveCount(1);
  const pinned = summary(page).getByRole("rowgroup").last().getByRole("row");
  await expect(pinned).toHaveCount(2);
  expect(numberIn(await pinned.last().getByRole("cell").first().textContent())).toBe(Number(better.toPrecision(3)));
  await page.goBack();
  await expect(page.getByLabel("Name of pin 1")).toHaveValue("<b>old");
  await page.reload();
  await expect(page.getByLabel("Name of pin 1")).toHaveValue("<b>old");
  await page.goForward();
  await expect(verdict).toContainText("A tie.");
  expect(numberIn(await pinned.last().getByRole("cell").first().textContent())).toBe(Number(better.toPrecision(3)));
});

test("each built-in world has an icon for each action and observation, and a log has words", async ({ page, site }) => {
  const worlds = "float-reset tiger paint shuttle maze-4x3 cheese bridge network hallway2 t-maze".split(" ");
  const link = `${site}#learner=markov&markov.order=0&steps=100&trials=1`;
  for (const world of worlds) {
    await page.goto(`${link}&domain=${world}`);
    await expect(page.getByLabel("World", { exact: true })).toHaveValue(world);
    await finished(page);
    await press(page.getByText("What the icons mean"));
    const chips = page.locator(".icon-key .test-chips");
    const icons = await chips.evaluateAll((all) => all.map((chip) => chip.querySelector(".icons")?.innerHTML));
    expect(new Set(icons.filter(Boolean)).size, world).toBe(Math.max(4, icons.length));
  }
  await page.goto(`${site}#domain=tiger&learner=markov&steps=100&trials=1`);
  const test = region(page, "The state").getByRole("rowheader").first();
  await expect(test).toHaveAccessibleName("listen, hear it on the left");
  await expect(test.getByTitle("listen, hear it on the left").locator("svg").first()).toBeVisible();

  await page.goto(`${site}#domain=sample-log&learner=cg&steps=3000&trials=1&panel=inside`);
  const candidates = region(page, "Discovery");
  await expect(candidates.locator(".chip").first()).toHaveText(/see /);
  await expect(candidates.locator("svg")).toHaveCount(0);
});
