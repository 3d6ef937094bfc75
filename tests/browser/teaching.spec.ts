import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import { region } from "./classroom";
import { drop } from "./files";
import { button, expect, finished, saved, test } from "./helpers";

const SMALL = "#v=1&domain=tiger&learner=cg&steps=3000&trials=1";
const LESSON = [
  "# Tigers & <b>doors</b>",
  `Run [this](https://example.org/psr/${SMALL}&show=results), which costs $5 or $6. A [core test](term:) gives $p(t)$.`,
  "<script>document.title = 'ran'</script>",
  `<img src="x" onerror="document.title = 'ran'"> [no link](javascript:alert(1)) ![no picture](https://example.org/a.png)`,
].join("\r\n\r\n");

async function expectTheLesson(page) {
  const article = page.getByRole("article");
  await expect(article.getByRole("heading", { level: 1 })).toHaveText("Tigers & <b>doors</b>");
  await expect(article).toContainText("$5 or $6");
  await expect(article).toContainText("<script>document.title = 'ran'</script>");
  await expect(article.locator("math")).toHaveCount(1);
  await expect(article.locator("script, img, b, a[href^=javascript]")).toHaveCount(0);
  await finished(page);
  await expect(region(page, "The run").getByRole("table")).toContainText("Constrained gradient");
  await expect(page).toHaveTitle("Lessons · PSR Playground");
}

test("a teacher's lesson opens, survives a reload, and travels in a single file", async ({ page, site }, info) => {
  const saveAndOpen = async (name) => {
    await page.getByRole("link", { name: "All lessons" }).click();
    await writeFile(info.outputPath(name), await saved(page, button(page, "Save the single file")));
    await page.goto(pathToFileURL(info.outputPath(name)).href);
  };
  await page.goto(site + SMALL);
  await finished(page);
  await drop(page, "tigers.md", LESSON);
  await expectTheLesson(page);
  await button(page, "core test").click();
  await expect(page.getByText("One of a few tests")).toBeVisible();
  await page.reload();
  await expectTheLesson(page);

  await saveAndOpen("first.html");
  await page.context().setOffline(true);
  await expectTheLesson(page);
  await saveAndOpen("copy of the first.html");
  await expectTheLesson(page);
});

test("the example lesson runs and can be removed, and an empty one is refused", async ({ page, site }) => {
  await page.goto(`${site}#v=1&view=lessons`);
  await drop(page, "example.md", String(await saved(page, button(page, "An example to start from"))));
  await finished(page);
  await page.getByRole("link", { name: "All lessons" }).click();
  await button(page, "Remove Listening for the tiger").click();
  await page.reload();
  await expect(page.getByRole("link", { name: "Predictions as state" })).toBeVisible();
  await expect(page.getByText("Stand between two doors")).toBeVisible();
  await expect(page.getByText("Listening for the tiger")).toHaveCount(0);
  await drop(page, "empty.md", "");
  await expect(page.getByRole("alert")).toContainText("“empty.md” was not opened. It has no text.");
});

test("the projector has large type and keys, and its QR code holds the link", async ({ page, site }) => {
  const typeSize = () => page.evaluate(() => Number.parseFloat(getComputedStyle(document.body).fontSize));
  await page.goto(`${site}${SMALL}&paused=1`);
  await expect(page.getByRole("status")).toHaveText("Paused");
  const [usualSize, link] = [await typeSize(), page.url()];
  await button(page, "Present").click();
  await expect.poll(typeSize).toBeGreaterThan(1.3 * usualSize);

  await page.keyboard.press("q");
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
  expect(jsQR(Uint8ClampedArray.from(pixels.split(",")), width, height).data).toBe(link);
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
  await expect(region(page, "Ask the model")).toBeVisible();
  await expect(region(page, "Inside the learner")).toHaveCount(0);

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

  await drop(page, "tigers.md", LESSON);
  await finished(page);
  await button(page, "Share").click();
  await expect(page.getByText("The link does not hold this lesson")).toBeVisible();
  await expect(page.getByLabel("a seed of their own")).toHaveCount(0);
  await button(page, "Export").click();
  await expect(button(page, "Save the single file")).toBeVisible();
  await expect(page.getByLabel("Command")).toHaveCount(0);
  await expect(button(page, "Learned model")).toHaveCount(0);
});
