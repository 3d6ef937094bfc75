// Homework: a student answers, a teacher writes and hands out, and a class is marked.

import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { ANY_IMPACT, expectAccessible } from "./axe";
import { learner, starter } from "./code";
import { drop, fixture } from "./files";
import { button, expect, finished, press, saved, test, typeSlowly } from "./helpers";
import { assignmentText, block, check, dropAll, marksCsv, question, SPLIT_CIRCLE } from "./homework";
import { addLesson, card, coin, LIST, packed, saveHandout, sharedLink, toTheList } from "./own-lessons";

const fileOf = (assignment, name, answers, more = {}) =>
  JSON.stringify({ format: "psr-playground-homework", version: 1, assignment, name, answers, ...more }, null, 1);

const rowOf = (page, name) => page.getByRole("region", { name: "Marks" }).getByRole("row").filter({ hasText: name });

const CLASS_LESSON = [
  "# Week 3",
  block("id: n\nkind: number\nask: How likely?\nanswer: 0.745\nwithin: 0.005\ncheck: later"),
  block("id: c\nkind: choice\nask: Which?\noption: a\ncorrect: b\npoints: 2"),
  block("id: w\nkind: world\nask: Build.\ndimension: 3\nstates: at least 4\npoints: 4"),
  block(
    "id: l\nkind: learner\nask: Learn.\nexperiment: #domain=tiger&steps=1000\nat most: 1e-6\nlearners: code, markov\nseconds: 2\npoints: 8",
  ),
  block("id: t\nkind: text\nask: Why?\nanswer: Look for the counts.\npoints: 3"),
].join("\n\n");

/** For each question, answers with the points that they deserve. */
const POOLS = {
  n: [
    [{ text: "0.745" }, 1],
    [{ text: "0.85" }, 0],
    [{ text: "74,3 %" }, 1],
    [{ text: "" }, 0],
    [{ text: "149/200" }, 1],
  ],
  c: [
    [{ options: ["b"] }, 2],
    [{ options: ["a"] }, 0],
    [{ options: ["a", "b"] }, 0],
  ],
  w: [
    [{ text: SPLIT_CIRCLE }, 4],
    [{ text: coin(0.5) }, 0],
    [{ text: "no world" }, 0],
    [{ text: `# Mine\n${SPLIT_CIRCLE}` }, 4],
  ],
  l: [
    [{ text: starter("bayes-filter") }, 8],
    [{ text: learner() }, 0],
    [{ learner: "markov", settings: [["order", "1"]] }, 0],
    [{ text: `// Mine\n${starter("bayes-filter")}` }, 8],
    [{ text: learner({ predict: "fetch('answers')" }) }, 0],
    [{ text: starter("bayes-filter").replace("0.85", "0.8") }, 0],
    [{ learner: "auto" }, 0],
  ],
};
const MARKUP = '=HYPERLINK("x"), <img src=x onerror=alert(1)> $x^2$';

function generatedClass() {
  return Array.from({ length: 30 }, (_, index) => {
    const picks = Object.entries(POOLS).map(([id, pool]) => [id, ...pool[index % pool.length]]);
    const answers = Object.fromEntries(picks.map(([id, answer]) => [id, { id, ...answer }]));
    const points = Object.fromEntries(picks.map(([id, , points]) => [id, points]));
    answers.t = { id: "t", text: `<b>Because</b> of ${index}.` };
    const student = { file: `${index}.homework.json`, name: `Student ${index}`, assignment: "Week 3", points };
    let claims = {};
    if (index === 3) [answers.l.text, points.l] = [learner({ fit: "for (;;);" }), 0];
    if (index === 7) student.name = MARKUP;
    if (index === 8) {
      claims = { total: 18, score: 0, questions: [CLASS_LESSON.replace("1e-6", "1")] };
      Object.assign(answers.l, { score: 0, points: 8, status: "right", experiment: "#domain=paint" });
      answers.l.settings = [["seconds", "3600"]];
    }
    if (index === 27) student.assignment = "Week 2";
    return { ...student, text: fileOf(student.assignment, student.name, Object.values(answers), claims) };
  }).map((student, index, all) => {
    if (index === 27) return { ...student, points: undefined, note: "another assignment: “Week 2”" };
    if (index === 28) return { ...student, text: student.text.slice(0, 200), points: undefined, note: "damaged" };
    return index === 29 ? { ...all[0], file: student.file, points: undefined, note: "duplicate of “0.home" } : student;
  });
}

test("thirty submissions are marked afresh, and the teacher's points are kept", async ({ page, site }) => {
  const students = generatedClass();
  await page.goto(`${site}#view=papers`);
  await dropAll(
    page,
    students.map(({ file, text }) => [file, text]),
  );
  await expect(page.getByRole("alert")).toContainText("“Week 3”, which is not among your lessons");
  await drop(page, "week-3.md", CLASS_LESSON);
  await press(button(page, "Cancel"));
  await expect(page.getByRole("status")).toHaveText("Stopped");
  await press(button(page, "Continue"));
  await finished(page);

  await expect(rowOf(page, "still running after 2 s").getByRole("rowheader")).toHaveText("Student 3");
  await expect(rowOf(page, "28.homework.json")).toContainText("Not marked. The file is damaged");
  await expect(button(page, MARKUP)).toBeVisible();
  await press(button(page, "Read 27 answers"));
  await expect(page.getByText("Look for the counts.")).toBeVisible();
  await expect(page.getByText("<b>Because</b> of 1.")).toBeVisible();
  await expect(page.locator("main").locator("img, b, math")).toHaveCount(0);
  await press(page.getByLabel("Points of Student 1 for question 5"));
  await typeSlowly(page, "2.5");
  await page.getByLabel("Points of Student 2 for question 5").fill("4");
  await expect(page.getByRole("alert")).toHaveText("Give a number from 0 to 3.");
  await expectAccessible(page, ANY_IMPACT);

  await page.reload();
  await finished(page);
  const rows = await marksCsv(page);
  expect(rows.map(({ file }) => file)).toEqual(students.map(({ file }) => file));
  for (const [index, { name, points, note }] of students.entries()) {
    const given = index === 1 ? 2.5 : undefined;
    const total = points && Object.values(points).reduce((sum, part) => sum + part, given ?? 0);
    const cells = { total, q_n: points?.n, q_c: points?.c, q_w: points?.w, q_l: points?.l, q_t: given };
    expect(rows[index], name).toMatchObject({
      ...Object.fromEntries(Object.entries(cells).map(([column, value]) => [column, String(value ?? "")])),
      ...(points && { name: name === MARKUP ? `'${name}` : name, out_of: "18", unmarked: given ? "0" : "1" }),
      note: note ? expect.stringContaining(note) : "",
    });
  }

  await press(button(page, "Remove all"));
  await dropAll(page, [
    ["easier.md", CLASS_LESSON.replace("points: 8", "points: 80")],
    ["empty.json", ""],
  ]);
  await expect(rowOf(page, "easier.md")).toContainText("not a student's answers");
  await expect(page.getByText("Total of 18")).toBeVisible();
  await drop(page, "class.zip", readFileSync(fixture("homework/class.zip")));
  await expect(rowOf(page, "Student 51")).toContainText("to read");
  await expect(rowOf(page, "notes.txt")).toContainText("not a student's answers");
  await drop(page, "next.json", fileOf("Week 4", "Student 1", []));
  await expect(page.getByText("“Week 4”, which is not among your lessons")).toBeVisible();
});

test("a question that cannot run costs a student no points", async ({ page, site }) => {
  await page.goto(site + LIST);
  await addLesson(page, "Lost", block("id: l\nkind: learner\nask: Learn.\nexperiment: #domain=lost.POMDP\nat most: 1"));
  await drop(page, "1.json", fileOf("Lost", "Student 1", [{ id: "l", text: learner() }]));
  await expect(rowOf(page, "Student 1")).toContainText("It could not be marked");
  expect(await marksCsv(page)).toMatchObject([{ q_l: "", unmarked: "1" }]);
});

test("a student's work outlasts a reload, a second tab and Back, and is marked as it was checked", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#view=lessons`);
  await drop(page, "circle.POMDP", SPLIT_CIRCLE);
  await expect(page).toHaveURL(/circle/);
  await press(page.getByRole("link", { name: "Lessons", exact: true }));
  await press(card(page, "Dimension and learning"));
  await press(page.getByLabel("Answer to question 1"));
  await typeSlowly(page, "4\n");
  await expect(question(page, 1)).toContainText("Not right yet.");
  await page.getByLabel("Answer to question 1").fill("3");
  await check(page, 1, "The other three columns are independent.");
  await press(page.getByLabel("The empty test, A and C"));
  await press(page.getByLabel("A, B and C"));
  await press(question(page, 3).getByRole("link", { name: "Build a world" }));
  await expect(page).toHaveURL(/view=builder/);
  await page.goBack();
  await page.getByLabel("World for question 3").selectOption("circle.POMDP");
  await check(page, 3, "Dimension: 3 met, with 3");
  await check(page, 4, /Not right yet. The offline error is 0.00[67]/);
  await page.getByLabel("Learner for question 4").selectOption("em");
  await question(page, 4).getByLabel("Hidden states").fill("30");
  await question(page, 4).getByLabel("Iterations").fill("60");
  await check(page, 4, "Right.");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByLabel("Answer to question 5").fill("From the second tab.");
  await expect(page.getByLabel("Answer to question 5")).toHaveValue("From the second tab.");
  await other.close();
  await page.reload();
  await expect(question(page, 4)).toContainText("Right.");
  await press(button(page, "Save my answers"));
  await expect(page.getByRole("alert")).toContainText("Type your name first.");
  await page.getByLabel("Your name").fill("Student 1");
  const file = await saved(page, button(page, "Save my answers"));
  await expectAccessible(page, ANY_IMPACT);
  await toTheList(page);
  await expect(page.getByText("5 of 5 answered, 3 right")).toBeVisible();

  await drop(page, "renamed by a course site.txt", file);
  await finished(page);
  expect(await marksCsv(page)).toMatchObject([{ name: "Student 1", total: "8", out_of: "10", unmarked: "1" }]);
  await page.evaluate(() => localStorage.clear());
  await toTheList(page);
  await press(card(page, "Dimension and learning"));
  await expect(page.getByLabel("Answer to question 1")).toHaveValue("");
  await page
    .getByLabel("Continue from a saved file")
    .setInputFiles({ name: "mine.json", mimeType: "text/plain", buffer: file });
  await expect(page.getByLabel("Answer to question 5")).toHaveValue("From the second tab.");
});

test("a teacher writes, orders and hands out questions, and an edit keeps the answers", async ({
  page,
  site,
  browser,
}) => {
  const source = page.getByLabel("The lesson in Markdown");
  await page.goto(site + LIST);
  await drop(page, "coin.POMDP", coin(0.9));
  await expect(page).toHaveURL(/coin/);
  await page.goto(site + LIST);
  await addLesson(page, "First");
  await press(page.getByRole("link", { name: "Write a lesson" }));
  await source.fill("# Quiz\n\nWords.");
  for (const kind of ["Number", "Choice", "Text", "World", "Learner"]) await press(button(page, kind));
  await expect(page.getByText("5 questions, 5 points.")).toBeVisible();
  const text = (await source.inputValue()).replace("domain=tiger", "domain=coin.POMDP");
  await source.fill(text.replace("within:", "witihn:"));
  await expect(page.getByRole("region", { name: "The editor" })).toContainText("Line 11: “witihn” is no key");
  await source.fill(text);
  await page.reload();
  await expect(source).toHaveValue(text);
  await expect(page.getByLabel("Code for question 5")).toBeVisible();
  await expectAccessible(page, ANY_IMPACT);
  expect(String(await saved(page, button(page, "Download as .md")))).toBe(text);
  await press(button(page, "Save and open"));
  await expect(page).toHaveURL(/lesson_text/);
  const link = await sharedLink(page);
  const inLink = String(inflateRawSync(Buffer.from(link.match(/lesson_text=([^&]+)/)[1], "base64url")));
  expect(inLink).toContain("id: number-1");
  expect(inLink).not.toMatch(/0\.85|correct:|What you will look for/);

  await toTheList(page);
  await button(page, "Move Quiz earlier").focus();
  await page.keyboard.press("Enter");
  await expect(button(page, "Move Quiz earlier")).toBeFocused();
  await page.reload();
  await expect(page.locator(".lesson-cards").first().locator("li > a")).toHaveText(["Quiz", "First"]);
  const handout = await saveHandout(page, "quiz.html");
  expect(readFileSync(new URL(handout), "utf8").split('id="psr-lessons">').at(-1)).not.toContain("you will look for");

  const student = await (await browser.newContext()).newPage();
  for (const address of [handout, link]) {
    await student.goto(address);
    await student.getByLabel("Answer to question 1").fill("85%");
    await check(student, 1, "Right.");
    await press(student.getByLabel("Predictions of tests"));
    await press(student.getByLabel("Code for question 5"));
    await student.keyboard.press("ControlOrMeta+a");
    await student.keyboard.insertText(learner({ fit: "console.log('fitted')", predict: "return [0.9, 0.1]" }));
    await check(student, 5, "Right.");
    await expect(student.getByRole("region", { name: "Console of question 5" })).toHaveText("fitted");
  }
  await toTheList(student);
  await student.reload();
  await expect(student.getByText("3 of 5 answered, 2 right")).toBeVisible();

  const [, number, choice] = text.split("\n\n").slice(1);
  const edited = ["# Quiz", choice.replace(/(option.*)\n(correct.*)/, "$2\n$1"), number.replace("0.85", "0.5")];
  await student.goto(`${site}#view=lessons&lesson_text=${packed(edited.join("\n\n"))}`);
  await expect(student.getByLabel("Answer to question 2")).toHaveValue("85%");
  await expect(question(student, 2)).not.toContainText("Right.");
  await expect(question(student, 1).getByLabel("Predictions of tests")).toBeChecked();
  await student.context().close();
});

test("on twenty seeds, a finished filter reaches the first assignment's goal and the unfinished one misses it", async ({
  page,
  site,
}) => {
  const own = assignmentText("1-homework-beliefs").match(/```question\nid: filter[^`]*```/)[0];
  const unfinished = own.match(/starter:\n([^`]*)/)[1];
  const withoutMoves = unfinished.replace("[0.5, 0.5]", "[1 - this.belief[0], this.belief[0]]");
  const moves = "this.belief = this.belief.map((_, i, b) => (b[Math.max(i - 1, 0)] + b[Math.min(i + 1, 4)]) / 2);";
  const sources = { Finished: withoutMoves.replace("// Move the belief here.", moves), Unfinished: unfinished };
  const ids = Array.from({ length: 20 }, (_, index) => `seed${index + 1}`);
  const blocks = ids.map((id) => own.replace("id: filter", `id: ${id}\nmarking seed: ${id.slice(4)}`));
  const files = Object.entries(sources).map(([name, text]) => [
    `${name}.json`,
    fileOf(
      "Seeds",
      name,
      ids.map((id) => ({ id, text })),
    ),
  ]);
  await page.goto(site + LIST);
  await addLesson(page, "Seeds", blocks.join("\n\n"));
  await dropAll(page, files);
  await finished(page);
  expect(await marksCsv(page)).toMatchObject([
    { name: "Finished", total: "80", unmarked: "0" },
    { name: "Unfinished", total: "0", unmarked: "0" },
  ]);
  await press(button(page, "Unfinished"));
  const scores = await page.getByText("The offline error is").allTextContents();
  expect(new Set(scores).size).toBeGreaterThan(15);
});

test("Back from the builder, and a reload, return to the question", async ({ page, site }) => {
  await page.goto(`${site}#view=lessons&lesson=homework-beliefs`);
  await press(page.getByRole("link", { name: "Next: Dimension and learning" }));
  const toBuilder = page.locator("main").getByRole("link", { name: "Build a world" });
  await expect(toBuilder).toBeAttached();
  await expect(toBuilder).not.toBeInViewport();
  await press(toBuilder);
  await expect(page.getByRole("region", { name: "How to begin" })).toBeVisible();
  await page.goBack();
  await expect(toBuilder).toBeInViewport();
  await page.reload();
  await expect(toBuilder).toBeInViewport();
  await expect(page.getByRole("link", { name: /^Next: / })).toHaveCount(0);
});
