// The manual is the folder docs/, as it is. A page that no group names comes last.

import type { Tokens } from "marked";
import { type Token, tokensOf } from "../../state/lessons/markdown";

const texts = import.meta.glob<string>("../../../../docs/*.{md,ipynb}", {
  query: "?raw",
  import: "default",
  eager: true,
});

export interface Page {
  /** The value of `page` in a link: its file's name, without `.md`. */
  name: string;
  title: string;
  text: string;
  /** A notebook is saved, and not shown. */
  isMarkdown: boolean;
}

const GROUPS = {
  "Getting started": ["concepts", "use", "builder", "why-it-fails", "planning"],
  Teaching: ["teaching", "writing-lessons", "homework"],
  "Your data": ["logs", "analysis", "files"],
  "The papers": ["paper-2005", "paper-2016"],
  "The learners": [
    "constrained-gradient",
    "count-learners",
    "hidden-state-learners",
    "recurrent-and-blend",
    "settings",
  ],
  Programming: ["own-learners", "command-line", "python", "library"],
  "About the project": ["performance", "architecture"],
};

/** A heading's words, without the marks of Markdown. */
export const plain = (heading: string) => heading.replace(/[`*]/g, "");

export const pages: Page[] = Object.entries(texts).map(([path, text]) => {
  const [name, isMarkdown] = [path.replace(/^.*\/|\.md$/g, ""), path.endsWith(".md")];
  return { name, title: plain((isMarkdown && text.match(/^# (.*)/)?.[1]) || name), text, isMarkdown };
});

export const pageNamed = (name?: string) => pages.find((page) => page.name === name);

const listed = Object.values(GROUPS).flat();
const unlisted = pages.filter(({ name, isMarkdown }) => isMarkdown && !listed.includes(name)).map(({ name }) => name);

export const groups = Object.entries({ ...GROUPS, More: unlisted })
  .map(([title, names]) => ({ title, pages: names.flatMap((name) => pageNamed(name) ?? []) }))
  .filter((group) => group.pages.length > 0);

/** All of a page but its title. */
export const bodyOf = ({ text, isMarkdown }: Page) => (isMarkdown ? tokensOf(text.replace(/^# .*/, "")) : []);

/** The value of `section` for a heading. It is GitHub's anchor, so that one link serves in both places. */
export const sectionName = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

export const headingsIn = (tokens: Token[]) =>
  tokens.filter((token): token is Tokens.Heading => token.type === "heading");

/** Where a link such as `logs.md#times` or `#limits` leads, if it is to the manual. */
export function placeOf(href: string, from: Page): { page: Page; section?: string } | undefined {
  const [, file, section] = href.match(/^([\w.-]*?)(?:\.md)?(?:#([^=]+))?$/) ?? [];
  const page = file === "" ? from : pageNamed(file);
  return page && { page, section };
}

/** The links of the experiments that a block of code runs, if they need none of the user's files. */
export function experimentsInCode(code: string): string[] {
  const links = [...code.matchAll(/(?<=^psr run ')#[^']+(?='$)|^#v=\d\S+$/gm)].map(([link]) => link);
  return links.filter((link) => !/domain=[^&]*\./.test(link));
}
