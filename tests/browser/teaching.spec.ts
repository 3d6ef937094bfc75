import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import { region } from "./classroom";
import { drop, dropFixture } from "./files";
import { button, expect, finished, press, test } from "./helpers";
import { coin } from "./own-lessons";

const SMALL = "#v=1&domain=tiger&learner=cg&steps=3000&trials=1";

/** What a camera reads from the QR code on show. */
async function scanned(page) {
  const photo = await page.getByRole("img", { name: "QR code of the link" }).screenshot();
  const { pixels, width, height } = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]), {
        resizeWidth: 400,
        resizeQuality: "high",
      });
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const { data, width, height } = canvas.getImageData(0, 0, image.width, image.height);
      return { pixels: data.join(), width, height };
    },
    [...photo],
  );
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), width, height).data;
}

test("the projector has large type and keys, and its QR code holds the link", async ({ page, site }) => {
  const typeSize = () => page.evaluate(() => Number.parseFloat(getComputedStyle(document.body).fontSize));
  await page.goto(`${site}${SMALL}&paused=1`);
  await expect(page.getByRole("status")).toHaveText("Paused");
  const [usualSize, link] = [await typeSize(), page.url()];
  await button(page, "Present").click();
  await expect.poll(typeSize).toBeGreaterThan(1.3 * usualSize);

  await page.keyboard.press("q");
  expect(await scanned(page)).toBe(link);
  await page.keyboard.press("Escape");

  await page.keyboard.press("n");
  await expect(page.getByText("step 1 / 3,000")).toBeVisible();
  await page.keyboard.press("Space");
  await finished(page);
  await page.keyboard.press("Escape");
  await expect.poll(typeSize).toBe(usualSize);
});

test("a link for a class locks and hides, and its frame runs in a course page", async ({ page, site }, info) => {
  await page.goto(site + SMALL);
  await button(page, "Share").click();
  await page.getByText("For a class").click();
  await page.getByLabel("The choice of world").selectOption("Locked");
  await page.getByRole("combobox", { name: "Inside the learner" }).selectOption("Hidden");
  await page.getByLabel("The other views").selectOption("Locked");
  const [link, frame] = [
    await page.getByLabel("Link", { exact: true }).inputValue(),
    await page.getByLabel("HTML for a course page").inputValue(),
  ];
  await page.goto(link);
  await expect(page.getByLabel("World", { exact: true })).toBeDisabled();
  await expect(page.getByRole("navigation", { name: "Views" }).getByRole("link")).toHaveText(["Playground"]);
  await expect(page.getByRole("tab")).toHaveText(["World", "Ask", "Act", "Why it fails"]);

  await writeFile(info.outputPath("course.html"), `<h1>Week 3</h1>${frame}`);
  await page.goto(pathToFileURL(info.outputPath("course.html")).href);
  const embedded = page.frameLocator("iframe");
  await finished(embedded);
  await expect(embedded.getByRole("link", { name: "Open in PSR Playground" })).toBeVisible();
  await expect(embedded.getByRole("banner")).toBeHidden();
  await expect(region(embedded, "Settings")).toBeHidden();
});

test("Share and Export speak of the view on show", async ({ page, site }) => {
  await page.goto(`${site}${SMALL}&paused=1`);
  await button(page, "Share").click();
  await page.getByLabel("Open paused").click();
  await expect(page.getByLabel("Link", { exact: true })).not.toHaveValue(/paused/);
  await page.keyboard.press("Escape");

  await drop(page, "tigers.md", `Run [this](${SMALL}).`);
  await finished(page);
  await button(page, "Share").click();
  await expect(page.getByText("The link holds the whole lesson")).toBeVisible();
  await expect(page.getByLabel("a seed of their own")).toHaveCount(0);
  await button(page, "Export").click();
  await expect(button(page, "Save the single file")).toBeVisible();
  await expect(page.getByLabel("Command")).toHaveCount(0);
  await expect(button(page, "Learned model")).toHaveCount(0);
});

test("what is chosen in Share outlasts the menu, and is in the projector's QR code", async ({ page, site }) => {
  await page.goto(site + SMALL);
  await press(button(page, "Share"));
  await press(page.getByLabel("Open paused"));
  await press(page.getByLabel("a seed of their own"));
  await press(page.getByText("For a class"));
  await page.getByLabel("The choice of world").selectOption("Locked");
  const link = page.getByLabel("Link", { exact: true });
  await expect(link).toHaveValue(/seed=random.*paused=1.*lock=domain/);
  const chosen = await link.inputValue();
  await page.keyboard.press("Escape");
  await press(button(page, "Present"));
  await press(button(page, "Q QR code"));
  expect(await scanned(page)).toBe(chosen);

  await page.keyboard.press("q");
  await press(button(page, "Esc Leave"));
  await press(button(page, "Share"));
  await expect(link).toHaveValue(chosen);
  await expect(page.getByLabel("The choice of world")).toBeVisible();
});

test("Share and the projector say that nobody else can open a loopback address", async ({ page, site }) => {
  await page.goto(`${site}${SMALL}&paused=1`);
  await press(button(page, "Share"));
  await expect(page.getByText("Nobody else can open this link: 127.0.0.1 means this computer")).toBeVisible();
  await page.keyboard.press("Escape");
  await press(button(page, "Present"));
  await press(button(page, "Q QR code"));
  await expect(page.getByText("Nobody else can open this link")).toBeVisible();
});

test("neither the logo nor a lesson's links take a class out of its locks", async ({ page, site }) => {
  await page.goto(`${site}${SMALL}&lock=domain`);
  const world = page.getByLabel("World", { exact: true });
  await finished(page);
  await press(page.getByRole("banner").getByText("PSR Playground"));
  await expect(page).toHaveURL(/domain=tiger.*lock=domain/);
  await press(page.getByRole("link", { name: "Lessons", exact: true }));
  await press(page.getByRole("link", { name: "Predictions as state" }));
  await press(page.getByRole("link", { name: "Change this experiment in the playground" }));
  await expect(world).toBeDisabled();

  await page.goto(site + SMALL);
  await press(page.getByRole("link", { name: "PSR Playground" }));
  await expect(page).not.toHaveURL(/steps=3000&/);
  await expect(world).toBeEnabled();
});

test("neither a file nor a link from Papers takes a class out of its locks", async ({ page, site }) => {
  await page.goto(`${site}${SMALL}&lock=seed&hide=inside&view=papers&paused=1`);
  const expectLocksOn = async (domain) => {
    await expect(page).toHaveURL(new RegExp(`domain=${domain}`));
    await expect(page).toHaveURL(/^(?=.*lock=seed)(?=.*hide=inside)(?!.*view=papers)/);
  };
  await press(page.getByText("Open in the playground:").getByRole("link").first());
  await expectLocksOn("");
  await dropFixture(page, "logs/clean.csv");
  await expectLocksOn("clean.csv");
  await drop(page, "coin.POMDP", coin(0.5));
  await expectLocksOn("coin.POMDP");
  await dropFixture(page, "version-1/experiment.json");
  await expectLocksOn("(?!coin.POMDP)");
});

test("on the projector, Space runs and pauses after any click, but not after Tab", async ({ page, site }) => {
  await page.goto(`${site}#v=1&domain=tiger&learner=cg&steps=5000000&trials=1&paused=1&present=1`);
  const status = page.getByRole("status");
  const blind = page.getByLabel("Show only what the agent sees");
  await expect(status).toHaveText("Paused");
  for (const control of [
    button(page, "Hold the walk"),
    blind,
    button(page, "N Next step"),
    page.getByRole("slider").first(),
  ]) {
    await press(control);
    await page.keyboard.press("Space", { delay: 100 });
    await expect(status).toHaveText("Running");
    await expect(page.getByRole("slider").first()).toBeVisible();
    await page.keyboard.press("Space", { delay: 100 });
    await expect(status).toHaveText("Paused");
  }
  await expect(blind).toBeChecked();

  await press(button(page, "One step of the walk"));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space", { delay: 100 });
  await expect(button(page, "Be the agent")).toHaveAttribute("aria-pressed", "true");
  await expect(status).toHaveText("Paused");
});

test("a browser without popovers is told what it needs", async ({ page, site }) => {
  await page.addInitScript(() => delete HTMLElement.prototype.popover);
  await page.goto(site);
  await expect(page.getByRole("alert")).toHaveText(/lacks popovers.*iPadOS 17/);
});

test("the address holds the experiment that was chosen in a lesson", async ({ page, site }) => {
  await page.goto(`${site}#view=lessons&lesson=rank`);
  const experiments = page.locator("a.experiment");
  await press(experiments.nth(1));
  await expect(experiments.nth(1)).toHaveAttribute("aria-current", "true");
  await page.reload();
  await expect(experiments.nth(1)).toHaveAttribute("aria-current", "true");
  await press(page.getByRole("link", { name: /^Next/ }));
  await expect(experiments.first()).toHaveAttribute("aria-current", "true");
});
