// A log's analysis: what it finds, what can be taken from it, and what outlasts a move elsewhere.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { analysis, answers, compareLearners, expectAnswersOf, logTab, showTab } from "./analysis";
import { region } from "./classroom";
import { answer, drop, fileCard, linkOf, scratch, setRole } from "./files";
import { button, expect, finished, press, psr, psrIn, saved, test, typeSlowly } from "./helpers";
import { retype } from "./run-panel";
import { killWorkerAt } from "./workers";

/** Ten episodes of 150 steps from three sticky states, each of which mostly shows a label of its own. */
function stickyLog({ labels = ["x", "y", "z"], episodeName = String } = {}) {
  let [word, state] = [1, 0];
  const random = () => {
    word = (word * 48271) % 2147483647;
    return word / 2147483647;
  };
  const rows = Array.from({ length: 1500 }, (_, row) => {
    if (random() < 0.04) state = (state + (random() < 0.5 ? 2 : 1)) % 3;
    const label = labels[random() < 0.75 ? state : Math.floor(random() * 3)];
    return `${episodeName(Math.floor(row / 150) + 1)},${(row % 150) + 1},${label}\n`;
  });
  return `episode,step,observation\n${rows.join("")}`;
}

const STICKY = stickyLog();
const ALL_YES = ["Yes", "Yes", "Yes"];

async function openLog(page, site, content = STICKY) {
  await page.goto(`${site}#view=data`);
  await drop(page, "sticky.csv", content);
  await expect(analysis(page)).toBeVisible();
}

async function analyse(page, site, content = STICKY) {
  await openLog(page, site, content);
  await finished(page);
}

/** It runs in the log's folder, since a report names the log as it was given. */
const printedFor = (content, ...flags) =>
  psrIn(dirname(scratch("sticky.csv", content)), "analyse", "sticky.csv", ...flags);
const printedAnalysis = (...flags) => printedFor(STICKY, ...flags);
const keysOf = (page) => Object.fromEntries(new URLSearchParams(linkOf(page).slice(1)));
const nameBoxes = (page) => page.getByRole("textbox", { name: /^Name of state/ });
const names = (page) => nameBoxes(page).evaluateAll((boxes) => boxes.map((box) => box.value));
const figure = (scope) => scope.locator(".drawn svg");
const savedText = async (page, name) => String(await saved(page, button(page, name)));

async function nameState(page, number, name) {
  await press(nameBoxes(page).nth(number - 1));
  await typeSlowly(page, name, 40);
  await expect(figure(analysis(page))).toContainText(name);
}

async function moveSlider(page, key, states) {
  await page.getByRole("slider", { name: "Number of states" }).press(key, { delay: 100 });
  await expect(nameBoxes(page)).toHaveCount(states);
}

/** Runs in the page. It counts the analysis's calls, and with `isHeld` keeps its slices back until `release`. */
function watchTasks(isHeld) {
  const [post, held] = [Worker.prototype.postMessage, []];
  window.calls = { startTask: 0, advanceTask: 0 };
  window.release = () => {
    isHeld = false;
    for (const send of held) send();
  };
  Worker.prototype.postMessage = function (call) {
    if (call.method in window.calls) window.calls[call.method]++;
    if (isHeld && (this.isHeld || call.method === "advanceTask")) {
      this.isHeld = true;
      held.push(() => post.call(this, call));
    } else post.call(this, call);
  };
}

test("the sample has three answers and a story, and its files are those of the command line", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#view=data`);
  await press(button(page, "Try the sample log"));
  await finished(page);
  expect(keysOf(page)).toEqual({ v: "3", domain: "sample-mice", seed: "1", view: "data" });
  await expect(answers(page)).toHaveText(ALL_YES);
  const story = region(page, "What stands out");
  await expect(story.getByRole("heading")).toHaveText("3 hidden states");
  await expect(story).toContainText(/also ranges from \d% in “m4” to [56]\d% in/);
  await expect(story).toContainText(
    /lasts about \d+ steps, and grows from [12]\d% of each subject's first quarter of episodes to [67]\d%/,
  );
  await expect(figure(story)).toContainText("m4");
  await expect(button(page, "Download CSV")).toHaveCount(0);

  const [report, model] = [scratch("report.html"), scratch("model.json")];
  await expectAnswersOf(analysis(page), psr("analyse", "sample-mice", "--report", report, "--out", model));
  expect(await savedText(page, "Report")).toBe(readFileSync(report, "utf8"));
  await showTab(page, "Use it");
  expect(await savedText(page, "Model")).toBe(readFileSync(model, "utf8"));
  expect(await savedText(page, "States at each step")).toMatch(/^episode,.*,state,1,2,3,mouse,session,trial\n/);
});

test("with fewer states and a name, the report, model and states are those of the command line", async ({
  page,
  site,
}) => {
  await analyse(page, site);
  await showTab(page, "States");
  await moveSlider(page, "ArrowLeft", 2);
  await nameState(page, 2, "wide awake");
  await showTab(page, "Use it");
  await expect(page.getByLabel("The same analysis on the command line")).toHaveValue(
    /^psr analyse sticky\.csv .*--states 2 --name .?2=wide awake/,
  );

  const [log, report, model] = [scratch("sticky.csv", STICKY), scratch("report.html"), scratch("model.json")];
  printedAnalysis("--states", "2", "--name", "2=wide awake", "--report", report, "--out", model);
  expect(await savedText(page, "Report")).toBe(readFileSync(report, "utf8"));
  expect(await savedText(page, "Model")).toBe(readFileSync(model, "utf8"));
  const states = await savedText(page, "States at each step");
  expect(states).toBe(psr("states", model, log));
  expect(states).toMatch(/^episode,step,.*,state,1,wide awake\n/);
});

test("names stay with their number of states, over Back, a reload and a second tab", async ({ page, site }) => {
  await analyse(page, site);
  await showTab(page, "States");
  await nameState(page, 1, "calm");
  await moveSlider(page, "ArrowLeft", 2);
  expect(await names(page)).toEqual(["", ""]);
  await nameState(page, 2, "busy");
  await press(button(page, "Back to 3"));
  await expect.poll(() => names(page)).toEqual(["calm", "", ""]);
  await moveSlider(page, "ArrowLeft", 2);

  await press(page.getByRole("link", { name: "Lessons", exact: true }));
  await expect(analysis(page)).toHaveCount(0);
  await page.goBack();
  await expect.poll(() => names(page)).toEqual(["", "busy"]);
  await page.reload();
  await finished(page);
  await expect.poll(() => names(page)).toEqual(["", "busy"]);

  const second = await page.context().newPage();
  await second.goto(page.url());
  await finished(second);
  await expect.poll(() => names(second)).toEqual(["", "busy"]);
  await nameState(second, 1, "idle");
  await expect.poll(() => names(page)).toEqual(["idle", "busy"]);
  await moveSlider(page, "ArrowRight", 3);
  expect(await names(page)).toEqual(["calm", "", ""]);
});

test("each tab is in the link, for Back, Forward and a reload", async ({ page, site }) => {
  const tabs = [
    ["Findings", undefined, region(page, "What stands out")],
    ["States", "states", page.getByRole("list", { name: "The states" })],
    ["Timeline", "timeline", button(page, "Whole log")],
    ["How sure", "reliability", region(page, "Do the states come back?")],
    ["Use it", "use", region(page, "Take it away")],
  ];
  async function expectShown(shown) {
    for (const tab of tabs) {
      await expect(logTab(page, tab[0])).toHaveAttribute("aria-pressed", String(tab === shown));
      await expect(tab[2]).toHaveCount(Number(tab === shown));
    }
    expect(keysOf(page).tab).toBe(shown[1]);
  }
  await analyse(page, site);
  for (const tab of tabs) {
    await showTab(page, tab[0]);
    await expectShown(tab);
  }
  for (const tab of tabs.toReversed().slice(1)) {
    await page.goBack();
    await expectShown(tab);
  }
  await page.goForward();
  await expectShown(tabs[1]);
  await page.reload();
  await expectShown(tabs[1]);
});

test("a look at Compare learners neither repeats the analysis nor loses its number of states", async ({
  page,
  site,
}) => {
  await page.addInitScript(watchTasks, false);
  await analyse(page, site);
  await showTab(page, "States");
  await moveSlider(page, "ArrowLeft", 2);
  const [keys, calls] = [keysOf(page), await page.evaluate("calls")];
  expect(calls.startTask).toBeGreaterThan(5);
  for (const goBack of [() => showTab(page, "States"), () => page.goBack()]) {
    await compareLearners(page);
    await expect(analysis(page)).toHaveCount(0);
    await expect(button(page, "Download CSV")).toBeEnabled();
    await goBack();
    await expect(nameBoxes(page)).toHaveCount(2);
    await finished(page);
    expect(keysOf(page)).toEqual(keys);
  }
  expect(await page.evaluate("calls")).toEqual(calls);
});

test("a log that is too short to judge says so, offers no states, and says so in its report", async ({
  page,
  site,
}) => {
  const content = STICKY.split("\n").slice(0, 41).join("\n");
  await analyse(page, site, content);
  await expect(answers(page)).toHaveText(["Unsure", "Unsure", "Unsure"]);
  await expect(analysis(page)).toContainText("too short to judge. It has 40 observed steps");
  await expect(logTab(page, "States")).toHaveCount(0);
  await page.goto(`${page.url()}&tab=timeline`);
  await expect(logTab(page, "Timeline")).toHaveAttribute("aria-pressed", "true");
  await expect(analysis(page)).toContainText("too short to judge");
  await expect(figure(analysis(page))).toHaveCount(0);
  const report = await savedText(page, "Report");
  expect(report).toContain("too short to judge");
  expect(report).toBe(printedFor(content, "--report", "-"));
});

/** The text of a saved file as a browser parses it, and the names of its elements. */
const parsed = (page, source, type) =>
  page.evaluate(
    ([source, type]) => {
      const root = new DOMParser().parseFromString(source, type).documentElement;
      return { text: root.textContent, elements: [...root.querySelectorAll("*")].map(({ localName }) => localName) };
    },
    [source, type],
  );

test("labels and names with markup stay text in the page, a figure and the report", async ({ page, site, browser }) => {
  const [labels, name, title] = [["<u>x</u>", "<s>y", "&amp;"], "</text><q>'\"", "<u>A & B</u>"];
  const markup = ["u", "s", "q", "parsererror"];
  await analyse(page, site, stickyLog({ labels, episodeName: (number) => `<q>${number}` }));
  await showTab(page, "States");
  await nameState(page, 1, name);
  for (const [tab, words] of [
    ["Findings", name],
    ["States", labels[0]],
    ["How sure", name],
    ["Use it", "<q>10"],
    ["Timeline", labels[2]],
  ]) {
    await showTab(page, tab);
    await expect(figure(analysis(page)).first()).toBeVisible();
    await expect(analysis(page)).toContainText(words);
    await expect(page.locator(markup.join())).toHaveCount(0);
  }

  await press(page.getByRole("button", { name: /^Export: / }).first());
  await retype(page, page.getByLabel("Title", { exact: true }), title);
  const svg = await savedText(page, "SVG");
  await page.keyboard.press("Escape");
  // The page's policy would refuse the styles of what is parsed in it.
  const blank = await browser.newPage();
  for (const [source, type, wanted] of [
    [svg, "image/svg+xml", [...labels, name, title]],
    [await savedText(page, "Report"), "text/html", [...labels, name]],
  ]) {
    const { text, elements } = await parsed(blank, source, type);
    for (const words of wanted) expect(text, type).toContain(words);
    expect(elements.filter((element) => markup.includes(element))).toEqual([]);
  }
  await blank.close();
});

test("a figure is saved at the size and with the labels that were typed, and they are kept", async ({ page, site }) => {
  await analyse(page, site);
  await showTab(page, "How sure");
  const opener = page.getByRole("button", { name: /^Export: / }).first();
  const dialog = page.getByRole("dialog", { name: "Export the figure" });
  const labels = { Title: "Figure 2", "Horizontal axis": "Size", "Vertical axis": "Cost" };
  const typed = Object.entries({ ...labels, "Width, pixels": "500", "Height, pixels": "320" });
  await expect(figure(analysis(page)).first()).toContainText("Held-out loss");
  await press(opener);
  for (const [label, text] of typed) await retype(page, dialog.getByLabel(label, { exact: true }), text);

  const svg = await savedText(page, "SVG");
  expect(svg).toMatch(/^<svg [^>]*width="500" height="320"/);
  for (const text of Object.values(labels)) expect(svg).toContain(`>${text}</text>`);
  await expect(figure(dialog)).toHaveAttribute("viewBox", "0 0 500 320");
  const png = await saved(page, button(dialog, "PNG"));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", 1500, 960]);
  await expect(dialog).toContainText("1,500 × 960 as a PNG");
  const { sizes } = JSON.parse(printedAnalysis()).states;
  const rows = (await savedText(page, "CSV")).trim().split("\n").slice(1);
  expect(rows.map((row) => row.split(",").slice(0, 2).map(Number))).toEqual(
    sizes.map((size) => [size.states, size.bits]),
  );
  await press(button(dialog, "Table"));
  await expect(dialog.getByRole("cell").first()).toHaveText(sizes[0].bits.toFixed(4));

  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);
  await expect(opener).toBeFocused();
  await expect(analysis(page)).not.toContainText("Figure 2");
  await expect(figure(analysis(page)).locator("title").first()).toContainText(sizes[0].bits.toFixed(4));
  await press(opener);
  for (const [label, text] of typed) await expect(dialog.getByLabel(label, { exact: true })).toHaveValue(text);
});

const timeline = (page) => page.getByRole("slider", { name: /^Timeline/ });
const expectSpan = (page, words) => expect(timeline(page)).toHaveAttribute("aria-valuetext", `Steps ${words}`);

test("the timeline moves by buttons, a drag and keys, from the whole log down to single steps", async ({
  page,
  site,
}) => {
  await analyse(page, site);
  await showTab(page, "Timeline");
  await expectSpan(page, "1 to 1,500");
  const whole = await figure(timeline(page)).innerHTML();
  await press(button(page, "Zoom in"));
  await expectSpan(page, "451 to 1,050");
  await expect.poll(() => figure(timeline(page)).innerHTML()).not.toBe(whole);

  await timeline(page).hover();
  const { x, y, width, height } = await timeline(page).boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + height / 2, { steps: 8 });
  await page.mouse.up();
  // A quarter of the picture is a little more than a quarter of its 600 steps, since it has margins.
  const moved = Number(await timeline(page).getAttribute("aria-valuenow")) - 450;
  expect(moved).toBeGreaterThanOrEqual(150);
  expect(moved).toBeLessThan(200);

  for (const [key, span] of [
    ["End", "901 to 1,500"],
    ["ArrowRight", "901 to 1,500"],
    ["ArrowLeft", "781 to 1,380"],
    ["Home", "1 to 600"],
    ["+", "181 to 420"],
    ["+", "253 to 348"],
    ["+", "282 to 319"],
    ["+", "294 to 308"],
    ["+", "297 to 306"],
    ["+", "297 to 306"],
    ["ArrowRight", "299 to 308"],
  ]) {
    await page.keyboard.press(key, { delay: 100 });
    await expectSpan(page, span);
  }
  // Keys read out the step in the middle, which is the log's 304th.
  const [episode, step, label] = STICKY.split("\n")[304].split(",");
  await expect(page.locator(".step-words")).toHaveText(new RegExp(`pisode ${episode}\\b.*step ${step}\\b.*${label}`));

  await press(button(page, "Zoom out"));
  await expectSpan(page, "292 to 316");
  await press(button(page, "Whole log"));
  await expectSpan(page, "1 to 1,500");
  await expect.poll(() => figure(timeline(page)).innerHTML()).toBe(whole);
});

test("Show puts a surprising stretch on the timeline, and Back returns to the list", async ({ page, site }) => {
  const { episode, steps } = JSON.parse(printedAnalysis()).states.surprises[1];
  await analyse(page, site);
  await showTab(page, "Use it");
  const row = region(page, "Surprising stretches").locator("tbody tr").nth(1);
  await expect(row.getByRole("rowheader")).toHaveText(episode);
  await expect(row.getByRole("cell").first()).toHaveText(steps.join(" to "));
  await press(button(row, "Show"));
  const before = (episode - 1) * 150;
  await expectSpan(
    page,
    [before + steps[0] - 10, before + steps[1] + 10].map((step) => step.toLocaleString("en")).join(" to "),
  );
  await expect(timeline(page)).toBeInViewport({ ratio: 1 });
  await page.goBack();
  await expect(row).toBeVisible();
});

test("a log that is read in another way is analysed afresh", async ({ page, site }) => {
  await analyse(page, site);
  const [inEpisodes, inOne] = [printedAnalysis(), printedAnalysis("--episode", "", "--time", "")];
  expect(JSON.parse(inOne).questions).not.toEqual(JSON.parse(inEpisodes).questions);
  await expectAnswersOf(analysis(page), inEpisodes);
  await setRole(page, "episode", "Not used");
  await answer(page, "The file's order is right");
  await expect(fileCard(page)).toContainText("1 episode");
  await expectAnswersOf(analysis(page), inOne);
  await finished(page);
  expect(await savedText(page, "Report")).toContain("1,500 steps in 1 episode");
});

test("Pause leaves no worker busy, and going on gives the same report", async ({ page, site }) => {
  await page.addInitScript(watchTasks, true);
  await openLog(page, site);
  await expect(page.getByRole("status")).toHaveText("Analysing…");
  await expect.poll(() => page.evaluate("calls.advanceTask")).toBeGreaterThan(0);
  await press(button(page, "Pause"));
  await expect(page.getByRole("status")).toHaveText("Paused");
  const slices = await page.evaluate("calls.advanceTask");
  await page.evaluate("release()");
  await showTab(page, "States");
  await page.waitForTimeout(1000);
  expect(await page.evaluate("calls.advanceTask")).toBe(slices);
  await expect(page.getByRole("status")).toHaveText("Paused");
  await expect(button(page, "Report")).toBeDisabled();

  await press(button(page, "Resume"));
  await finished(page);
  expect(await savedText(page, "Report")).toBe(printedAnalysis("--report", "-"));
});

for (const method of ["advanceTask", "findings"]) {
  test(`a worker that is killed during an analysis's ${method} is replaced, and the report is the same`, async ({
    page,
    site,
  }) => {
    await page.addInitScript(killWorkerAt, { method, nth: 3 });
    await analyse(page, site);
    expect(await page.evaluate("killed")).toBe(true);
    expect(await savedText(page, "Report")).toBe(printedAnalysis("--report", "-"));
    if (method === "advanceTask") await expect(page.getByRole("alert")).toHaveText(/stopped by the browser.*replaced/);
  });
}

test("on the Cheese Maze's map each place has a learned state of its own, if the learner has states", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#domain=cheese&learner=auto,markov&steps=10000&trials=1&checkpoints=last&panel=inside`);
  await finished(page);
  const map = region(page, "States on the map");
  const spots = map.getByRole("img").locator(".on-bright text");
  await expect(spots).toHaveCount(11);
  expect(new Set(await spots.allTextContents()).size).toBe(11);

  await page.getByLabel("Learner shown").selectOption("markov");
  await expect(region(page, "The states it visits")).toBeVisible();
  await expect(map).toHaveCount(0);
});
