import { writeFileSync } from "node:fs";
import { expectAccessibleAsShown } from "./axe";
import { button, expect, finished, press, psr, resultsCsv, saved, test, typeSlowly, withoutTimes } from "./helpers";

const SMALL = "#learner=markov&steps=2000&trials=1";

const cell = (page, row, column) => page.getByRole("button", { name: `Row ${row}, column ${column}:` });
const state = (page, name) => page.getByRole("button", { name: `State ${name},` });
const facts = (page) => page.getByRole("region", { name: "About this world" });
const tab = (page, name) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name });
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

async function middleOf(control) {
  const { x, y, width, height } = await control.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** In one quick movement, which passes over the cells between without an event. */
async function drag(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y } = await middleOf(to);
  await page.mouse.move(x, y);
  await page.mouse.up();
}

async function retype(page, control, text) {
  await press(control);
  await page.keyboard.press("ControlOrMeta+a");
  await typeSlowly(page, text, 30);
}

const downloaded = async (page) => String(await saved(page, button(page, "Download .POMDP")));

test("from a blank builder, a T-maze is painted, learned and planned in with under 15 clicks", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#view=builder&learner=markov&markov.order=1&steps=20000&trials=1&checkpoints=last`);
  await page.evaluate(() => {
    window.clicks = 0;
    addEventListener("pointerdown", () => window.clicks++, true);
  });
  await drag(page, cell(page, 5, 5), cell(page, 2, 5));
  await press(button(page, "Cue"));
  await press(cell(page, 5, 5));
  await press(button(page, "Goal"));
  await press(cell(page, 2, 4));
  await press(cell(page, 2, 6));
  await expect(cell(page, 2, 6)).toHaveAccessibleName(/goal B$/);
  // Four cells for each of the two goals, and the end of a round.
  await expect(facts(page)).toContainText("Needs memoryDimension 9");
  await press(page.getByRole("tab", { name: "Act" }));
  await press(button(page, "Learn and plan"));
  await expect(page.getByText("All plans are made.")).toBeVisible({ timeout: 150_000 });
  expect(await page.evaluate(() => window.clicks)).toBeLessThan(15);

  const returnOf = async (name) => {
    const row = page.getByRole("region", { name: "Returns" }).getByRole("row", { name });
    return Number((await row.locator("th, td").nth(1).innerText()).replace("−", "-"));
  };
  // The best plan earns 1 on the fifth step of each round of five, at a discount of 0.95.
  const best = 0.95 ** 4 / (1 - 0.95 ** 5);
  expect(await returnOf(/^Planned in the true model/)).toBeCloseTo(best, 1);
  expect(await returnOf(/^Automatic/)).toBeGreaterThan(0.9 * best);
  expect(await returnOf(/^Last k steps/)).toBeLessThan(0.2 * best);
});

test("Cheese opens in the builder, is saved as the same world, and stays a maze until its tables change", async ({
  page,
  site,
}) => {
  await page.goto(`${site}${SMALL}&domain=cheese`);
  await press(button(page, "Open in the builder"));
  await expect(facts(page)).toContainText("Dimension 11");
  await finished(page);
  const table = withoutTimes(await resultsCsv(page));
  expect(withoutTimes(psr("run", page.url()))).toBe(table);
  const original = withoutTimes(psr("run", `${SMALL}&domain=cheese`));
  expect(table.replaceAll("my-cheese.POMDP", "cheese")).toBe(original);

  const [path, file] = [test.info().outputPath("cheese.POMDP"), await downloaded(page)];
  writeFileSync(path, file);
  expect(JSON.parse(psr("inspect", path)).needs_memory).toBe(true);
  // Another tool reads only the tables.
  writeFileSync(path, file.replace(/^#.*\n/gm, ""));
  const chance = (domain) => JSON.parse(psr("inspect", domain, "--test", "0:2 1:4 1:6 2:4")).probability;
  expect(chance("cheese")).toBeGreaterThan(0);
  expect(chance(path)).toBeCloseTo(chance("cheese"), 14);

  await press(button(page, "Save to Your data"));
  await expect(button(page, "Saved in Your data")).toBeVisible();
  await press(cell(page, 3, 2));
  await press(button(page, "Save to Your data"));
  await expect(button(page, "Saved in Your data")).toBeVisible();
  await expect(field(page, "Name of the world")).toHaveValue("my-cheese");
  await press(tab(page, "Playground"));
  await expect(page.getByRole("img", { name: /^my-cheese.POMDP, in the state row/ }).locator("g > rect")).toHaveCount(
    12,
  );

  await press(tab(page, "Your data"));
  const text = page.getByRole("region", { name: "The file" }).getByRole("textbox");
  await expect(text).toHaveValue(/# row: \.\.G#\./);
  await expect(button(page, "Open in the builder")).toBeVisible();
  await text.fill((await text.inputValue()).replace("discount: 0.95", "discount: 0.9"));
  await expect(page.getByText("The tables are used, and not the design")).toBeVisible();
  await expect(button(page, "Open in the builder")).toBeHidden();
});

test("a built world is kept from its link with its tables, and saving it again spares a comment", async ({
  page,
  site,
}) => {
  await page.goto(`${site}${SMALL}&view=builder&domain=cheese`);
  await expect(page).toHaveURL(/file\.my-cheese/);
  await press(tab(page, "Your data"));
  await press(button(page, "Keep and edit it"));
  const text = page.getByRole("region", { name: "The file" }).getByRole("textbox");
  await expect(text).toHaveValue(/# end of design\s+discount: 0\.95/);
  await text.fill(`${await text.inputValue()}# My notes\n`);
  await press(tab(page, "Build a world"));
  await press(cell(page, 3, 2));
  await press(button(page, "Save to Your data"));
  await expect(field(page, "Name of the world")).toHaveValue("my-cheese-2");
});

test("the tabs stay in view, and a pin is not held to the dimension of the edited world", async ({ page, site }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(`${site}#learner=cg&steps=2000&trials=1&view=builder&domain=cheese`);
  await finished(page);
  for (const control of [page.getByRole("tab", { name: "Act" }), button(page, "Download CSV")])
    await expect(control).toBeInViewport();
  const rows = page.getByRole("row", { name: /Constrained gradient/ });
  await expect(rows).toContainText("of 11");
  await press(button(page, "Pin"));
  await press(cell(page, 3, 2));
  await expect(rows).toHaveCount(2);
  await expect(rows.first()).toContainText("of 12");
  await expect(rows.last()).not.toContainText(" of ");
});

test("a maze is painted by keyboard, and undo, a reload and Back lose nothing", async ({ page, site }) => {
  await page.goto(site + SMALL);
  await finished(page);
  await press(tab(page, "Build a world"));
  await button(page, "Bonus").focus();
  const entries = await page.evaluate(() => history.length);
  for (const key of ["Tab", "ArrowDown", "Space", "Shift+ArrowRight", "Shift+ArrowRight"])
    await page.keyboard.press(key, { delay: 30 });
  await expect(cell(page, 2, 3)).toBeFocused();
  await expect(facts(page)).toContainText("Needs no memoryDimension 3 · 3 hidden states");
  await page.getByRole("slider", { name: "Sensor noise" }).press("ArrowRight");
  await expect(facts(page)).toContainText("Needs memory");
  await finished(page);
  await expectAccessibleAsShown(page);
  expect(await page.evaluate(() => history.length)).toBe(entries);

  // A slider that is dragged and put back makes no edit, and must not hide the Undo that follows.
  await page.getByRole("slider", { name: "Slip" }).evaluate((slider) => {
    for (const value of ["10", "0"]) {
      slider.value = value;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("slider", { name: "Sensor noise" })).toHaveValue("0");
  await expect(facts(page)).toContainText("Needs no memory");
  await page.reload();
  await press(button(page, "Undo"));
  await expect(cell(page, 2, 3)).toHaveAccessibleName(/wall$/);
  await page.keyboard.press("Control+Shift+z");
  await expect(facts(page)).toContainText("3 hidden states");
  await page.goBack();
  await expect(page.getByRole("combobox", { name: "World" })).toHaveValue("float-reset");
  await press(tab(page, "Build a world"));
  await expect(cell(page, 2, 3)).toHaveAccessibleName(/floor$/);

  await press(page.getByText("Size, moves and rewards"));
  await retype(page, field(page, "Rows"), "16\n");
  await expect(page.getByRole("alert")).toContainText("Rows takes a whole number from 1 to 15.");
  await press(button(page, "Cue"));
  await press(cell(page, 2, 1));
  await press(button(page, "Goal"));
  await drag(page, cell(page, 1, 1), cell(page, 1, 5));
  await expect(page.getByRole("alert")).toContainText("The limit is 4 goals in a maze with a cue, and this has 5.");
  await expect(cell(page, 1, 1)).toHaveAccessibleName(/wall$/);
  await expect(cell(page, 2, 1)).toHaveAccessibleName(/cue$/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 800 }, hasTouch: true, colorScheme: "dark", reducedMotion: "reduce" });

  test("a finger paints a maze and draws arrows, and the page does not scroll under it", async ({ page, site }) => {
    const screen = await page.context().newCDPSession(page);
    const swipe = async (...controls) => {
      await controls[0].scrollIntoViewIfNeeded();
      const scrolled = await page.evaluate(() => scrollY);
      for (const [index, control] of controls.entries()) {
        const touchPoints = [await middleOf(control)];
        await screen.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
      }
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      expect(await page.evaluate(() => scrollY)).toBe(scrolled);
    };
    await page.goto(`${site}${SMALL}&view=builder`);
    await swipe(cell(page, 6, 2), cell(page, 2, 2), cell(page, 2, 4));
    await expect(facts(page)).toContainText("7 hidden states");
    await finished(page);
    await expectAccessibleAsShown(page);

    await press(button(page, "New"));
    await press(button(page, "States and arrows"));
    await expect(facts(page)).toContainText("Needs no memory");
    await press(button(page, "Add a state"));
    await swipe(state(page, "B"), state(page, "C"));
    await swipe(state(page, "C"), state(page, "A"), state(page, "C"));
    await retype(page, field(page, "State"), "far end");
    await retype(page, field(page, "Chance, %"), "25");
    await retype(page, field(page, "Reward"), "-2");
    const file = await downloaded(page);
    expect(file).toContain("# arrow: B go far-end 100% pays 0\n# arrow: far-end go far-end 25% pays -2\n");
    expect(file).toMatch(/^0\.5 +0 +0\.5 +# B$/m);
    await expect(facts(page)).toContainText("Needs memory");
    await finished(page);
    await expectAccessibleAsShown(page);
  });
});
