import { analysis, compareLearners, showTab } from "./analysis";
import { expectAccessible } from "./axe";
import { region } from "./classroom";
import { carrying, learner } from "./code";
import { button, expect, finished, test } from "./helpers";
import { openTab, panelTab } from "./run-panel";

const SMALL = "#v=1&steps=5000&trials=2&checkpoints=last";

const scrollTo = (name) => async (page) => {
  await finished(page);
  if (await panelTab(page, "Inside").count()) await openTab(page, "Inside");
  await region(page, "Inside the learner").scrollIntoViewIfNeeded();
  await expect(region(page, name)).toBeVisible();
};

/** Each view's link, and what brings all of it out. */
const VIEWS = {
  "the playground": [
    `${SMALL}&domain=cheese`,
    async (page) => {
      await button(page, "Be the agent").click();
      await finished(page);
      await button(page, "Pin").click();
      await page.locator(".verdict summary").click();
      await page.getByText("What the icons mean").click();
      await page.getByText("Core tests found").click();
    },
  ],
  "the constrained gradient": [`${SMALL}&domain=cheese`, scrollTo("The next row")],
  "a question": [
    `${SMALL}&domain=cheese&panel=ask`,
    async (page) => {
      await button(page, "Add to test").click();
      await expect(page.getByRole("definition").first()).toBeVisible();
    },
  ],
  "a search": [`${SMALL}&domain=cheese&learner=mcts&mcts.tests=4`, scrollTo("Beat the search")],
  "a spectral learner": [`${SMALL}&domain=bridge&learner=tpsr`, scrollTo("Singular values")],
  "the share menu": [
    SMALL,
    async (page) => {
      await button(page, "Share").click();
      await page.getByText("For a class").click();
      await page.getByText("QR code", { exact: true }).click();
    },
  ],
  "the introduction": [SMALL, (page) => button(page, "What is a PSR?").click()],
  "the list of lessons": ["#v=1&view=lessons", (page) => expect(button(page, "Open a lesson")).toBeVisible()],
  "a lesson": ["#v=1&view=lessons&lesson=rank", scrollTo("The prediction matrix")],
  "the glossary": [
    "#v=1&view=lessons&lesson=glossary",
    async (page) => {
      await page.locator(".formula").first().scrollIntoViewIfNeeded();
      await expect(page.locator("math").first()).toBeVisible();
    },
  ],
  "the papers": ["#v=1&view=papers", (page) => expect(page.getByRole("heading", { level: 1 })).toBeVisible()],
  "your data": [
    "#v=1&view=data",
    async (page) => {
      await button(page, "Try the sample log").click();
      await compareLearners(page);
    },
  ],
  "states on the map": [`${SMALL}&domain=cheese&learner=auto`, scrollTo("States on the map")],
  planning: [
    `${SMALL}&domain=cheese&learner=markov&plan.episodes=20`,
    (page) => expect(page.getByText("All plans are made.")).toBeVisible(),
  ],
  "the code box": [
    `${SMALL}&learner=cg,code&${carrying(learner({ fit: "console.log(1)", predict: "fault()" }))}`,
    async (page) => {
      await button(page, "Run code").click();
      await expect(region(page, "Console")).toBeVisible();
      await page.getByText("What the code is given").click();
      await page.getByText("Score a program of your own").click();
      await expect(button(page, "Test steps")).toBeVisible();
    },
  ],
  "the projector": [`${SMALL}&present=1`, finished],
  "the frame": [`${SMALL}&embed=1`, finished],
};

for (const [name, [link, reveal]] of Object.entries(VIEWS)) {
  test(`${name}: no serious axe finding in either theme, and no sideways scrolling at 360 px`, async ({
    page,
    site,
  }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(site + link);
    await reveal(page);
    await expectAccessible(page);
  });
}

test("each tab of an analysis, and the export of a figure, pass the same checks", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site}#view=data&domain=sample-mice`);
  await finished(page);
  for (const [tab, figures] of Object.entries({ Findings: 1, States: 1, Timeline: 4, "How sure": 3, "Use it": 1 })) {
    await test.step(tab, async () => {
      await showTab(page, tab);
      if (tab === "How sure") await page.getByText("The models behind the three answers").click();
      await expect(analysis(page).locator(".drawn")).toHaveCount(figures);
      if (tab === "Use it") await expect(region(page, "Statistics")).toBeVisible();
      await expectAccessible(page);
    });
  }
  await page.getByRole("button", { name: /^Export: / }).click();
  await expect(page.getByRole("dialog").locator(".drawn svg")).toBeVisible();
  await expectAccessible(page);
});

for (const name of ["the playground", "a search", "a lesson"]) {
  test(`${name}: the Tab key reaches every control`, async ({ page, site }) => {
    const [link, reveal] = VIEWS[name];
    await page.goto(site + link);
    await reveal(page);
    const count = await page.evaluate(() => {
      const controls = document.querySelectorAll("a, button, input, select, summary, [role=slider]");
      // The arrow keys reach the other tabs.
      const usable = (control) =>
        control.checkVisibility() && !control.matches(":disabled, [aria-hidden=true], [role=tab][aria-selected=false]");
      window.unreached = new Set([...controls].filter(usable));
      addEventListener("focusin", ({ target }) => window.unreached.delete(target));
      document.querySelector("a").focus();
      return window.unreached.size;
    });
    expect(count).toBeGreaterThan(15);
    // Regions that scroll take a press each too, and so do the controls of figures that load on the way.
    for (let press = 0; press < count + 200 && (await page.evaluate(() => window.unreached.size)); press++) {
      await page.keyboard.press("Tab");
    }
    expect(await page.evaluate(() => [...window.unreached].map((control) => control.outerHTML))).toEqual([]);
  });
}
