import { readdirSync } from "node:fs";
import { walkTokens } from "marked";
import { expect, test } from "vitest";
import { bodyOf, experimentsInCode, groups, headingsIn, pageNamed, pages, placeOf, sectionName } from "./pages";

const sectionsOf = (page) => headingsIn(bodyOf(page)).map(({ text }) => sectionName(text));

test("the contents list each page of docs/ once, under its own title", () => {
  const listed = groups.flatMap((group) => group.pages);
  const files = readdirSync("docs").filter((file) => file.endsWith(".md"));
  expect(listed.map(({ name }) => `${name}.md`).sort()).toEqual(files.sort());
  expect(listed.filter(({ name, title }) => name === title)).toEqual([]);
});

test("no page has two sections of one name", () => {
  for (const page of pages) expect(sectionsOf(page), page.name).toEqual([...new Set(sectionsOf(page))]);
});

test("every link leads to a page and a section that exist, to an experiment, or to the web", () => {
  const [broken, followed] = [[], []];
  for (const page of pages) {
    walkTokens(bodyOf(page), ({ type, href }) => {
      if (type === "image") broken.push(`${page.name}: the picture ${href} cannot be shown`);
      // The browser test has the engine read each experiment.
      if (type !== "link" || /^https:|^#.*=/.test(href)) return;
      const place = placeOf(href, page);
      const exists = place && (!place.section || sectionsOf(place.page).includes(place.section));
      (exists ? followed : broken).push(`${page.name}: ${href}`);
    });
  }
  expect(broken).toEqual([]);
  expect(followed.length).toBeGreaterThan(50);
});

test("sections are named as on GitHub", () => {
  expect(["`fit`, `predict` and `score`", "`.POMDP` files", "`cg-plus`: Tiger's α"].map(sectionName)).toEqual([
    "fit-predict-and-score",
    "pomdp-files",
    "cg-plus-tigers-α",
  ]);
  expect(placeOf("nowhere.md#limits", pageNamed("use"))).toBeUndefined();
});

test("a command is offered to the playground only if it needs no file", () => {
  const code = "psr run '#domain=tiger&cg.window=5'\npsr run '#domain=lab.csv'\npsr run '#domain=tiger' > out.csv";
  expect(experimentsInCode(code)).toEqual(["#domain=tiger&cg.window=5"]);
});
