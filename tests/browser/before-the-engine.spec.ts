// The page is drawn and usable while the engine is still on its way.
import { button, expect, finished, press, psr, resultsCsv, test, typeSlowly, withoutTimes } from "./helpers";
import { field, retype, runPanel } from "./run-panel";

/** Opens an address, and holds the engine's download until the function that it gives is called. */
async function openWithoutEngine(page, address) {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  await page.goto(address, { waitUntil: "domcontentloaded" });
  await expect(page.getByRole("status")).toHaveText("Loading the engine…");
  return release;
}

const learner = (page, name) => page.getByRole("checkbox", { name, exact: true });
const world = (page) => page.getByLabel("World", { exact: true });

test("what is chosen meanwhile holds, Back undoes it, and it runs when the engine comes", async ({ page, site }) => {
  const release = await openWithoutEngine(page, site);
  await expect(field(page, "trials")).toHaveValue("5");
  await world(page).selectOption("tiger");
  await expect(page.getByText("A tiger waits behind one door")).toBeVisible();
  await press(learner(page, "Streaming"));
  await retype(page, field(page, "steps"), "3,000");
  await press(button(page, "Settings of cg"));
  await retype(page, field(page, "cg.window"), "300");
  await page.keyboard.press("Enter");
  await world(page).selectOption("paint");
  await expect(page).toHaveURL(/domain=paint/);
  await page.goBack();
  await expect(world(page)).toHaveValue("tiger");
  await expect(page.getByRole("status")).toHaveText("Loading the engine…");

  release();
  await finished(page);
  const wanted = psr("run", "#domain=tiger&learner=cg,markov&steps=3000&trials=5&cg.window=300");
  expect(withoutTimes(await resultsCsv(page))).toBe(withoutTimes(wanted));
  await expect(field(page, "cg.window")).toHaveValue("300");
});

test("a value that is half typed when the engine comes is not disturbed", async ({ page, site }) => {
  const release = await openWithoutEngine(page, `${site}#domain=tiger&learner=markov&steps=2000&seed=random`);
  await retype(page, field(page, "seed"), "12");
  release();
  await finished(page);
  await typeSlowly(page, "34");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/&seed=1234&/);
});

test("a learner that is ticked in a link of version 1 runs with the settings that it showed", async ({
  page,
  site,
}) => {
  const release = await openWithoutEngine(page, `${site}#v=1&domain=tiger&learner=cg&steps=2000&trials=1`);
  await press(learner(page, "Last k steps"));
  await press(button(page, "Settings of markov"));
  await expect(field(page, "markov.order")).toHaveValue("auto");
  release();
  await finished(page);
  expect(page.url()).toContain("markov.order=auto");
});

test("a wrong value is explained once the engine comes, and can be mended", async ({ page, site }) => {
  const release = await openWithoutEngine(page, site);
  await retype(page, field(page, "steps"), "lots");
  await page.keyboard.press("Enter");
  release();
  await expect(page.getByRole("alert")).toHaveText(/steps.*lots.*whole number/);
  await expect(field(page, "steps")).toHaveAttribute("aria-invalid", "true");
  await retype(page, field(page, "steps"), "2000");
  await page.keyboard.press("Enter");
  await finished(page);
});

for (const [device, viewport] of Object.entries({
  desktop: { width: 1440, height: 900 },
  phone: { width: 390, height: 844 },
})) {
  test(`on a ${device}, the controls and the chart stay where they are`, async ({ page, site }) => {
    await page.setViewportSize(viewport);
    const release = await openWithoutEngine(page, site);
    const controls = [
      button(page, "Reset"),
      page.getByLabel("Speed"),
      page.getByRole("status"),
      page.locator(".chart-area"),
    ];
    const parts = [...controls, ...(device === "desktop" ? [world(page), field(page, "steps")] : [])];
    const corners = () =>
      Promise.all(
        parts.map((part) =>
          part
            .first()
            .boundingBox()
            .then(({ x, y }) => [x, y].map(Math.round)),
        ),
      );
    await expect(runPanel(page)).toContainText("The run starts when the engine has loaded.");
    const before = await corners();
    release();
    await finished(page);
    expect(await corners()).toEqual(before);
  });
}

test("on a phone, the settings stay in view while the first results come in above them", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const release = await openWithoutEngine(page, site);
  await expect(runPanel(page)).toContainText("The run starts when the engine has loaded.");
  await world(page).evaluate((picker) => picker.scrollIntoView());
  const before = await field(page, "steps").boundingBox();
  release();
  await finished(page);
  expect(Math.abs((await field(page, "steps").boundingBox()).y - before.y)).toBeLessThan(2);
});

test("lessons can be read, and the experiment that was chosen runs later", async ({ page, site }) => {
  const release = await openWithoutEngine(page, site);
  await press(page.getByRole("link", { name: "Lessons" }));
  await press(page.locator('.lesson-cards a[href*="lesson=memory"]'));
  const second = page.locator("a.experiment").nth(1);
  await press(second);
  await expect(second).toHaveAttribute("aria-current", "true");
  await expect(page.getByRole("status")).toHaveText("Loading the engine…");
  release();
  await finished(page);
  await expect(second).toHaveAttribute("aria-current", "true");
});

test("a default that only the engine knows is left blank until it comes", async ({ page, site }) => {
  const release = await openWithoutEngine(page, `${site}#domain=sample-log&learner=markov`);
  await expect(field(page, "steps")).toHaveValue("");
  release();
  await expect(field(page, "steps")).toHaveValue("16,000");
});

test("a file that waits for the engine says so, and does not end a lesson when it is read", async ({ page, site }) => {
  const release = await openWithoutEngine(page, site);
  await press(page.getByRole("link", { name: "Your data" }));
  await press(button(page, "Edit a copy"));
  await expect(page.getByText(/^Reading .*POMDP…/)).toBeVisible();
  await press(page.getByRole("link", { name: "Lessons" }));
  await press(page.locator(".lesson-cards a").nth(2));
  release();
  await finished(page);
  await expect(page.getByText(/^Reading .*POMDP…/)).toHaveCount(0);
  await expect(page).toHaveURL(/view=lessons/);
});

test("a failed download is explained", async ({ page, site, pageErrors }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(site);
  await expect(page.getByRole("alert")).toHaveText(/engine could not be downloaded.*reload/);
  await expect(page.getByRole("status")).toHaveText("Not run");
  pageErrors.splice(0, pageErrors.length, ...pageErrors.filter((error) => !error.includes("Failed to load resource")));
});
