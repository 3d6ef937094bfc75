import { Marked, type MarkedToken, type TokenizerExtension } from "marked";

export type Token = MarkedToken | { type: "formula"; raw: string; tex: string; block: boolean };

/** `$x$` and `$$x$$`. As in Pandoc, "$5 or $6" is no formula: no space just inside a `$`, and no digit after. */
const FORMULA = /^(?:\$\$([^$]+)\$\$|\$([^\s$](?:[^$\n]*[^\s$])?)\$(?!\d))/;

const formulas: TokenizerExtension = {
  name: "formula",
  level: "inline",
  start: (source) => source.indexOf("$"),
  tokenizer(source) {
    const [raw, block, inline] = source.match(FORMULA) ?? [];
    return raw ? { type: "formula", raw, tex: block ?? inline, block: block !== undefined } : undefined;
  },
};

const marked = new Marked({ extensions: [formulas] });

/** Only marked's tokens are used, and never its HTML. */
export const tokensOf = (text: string) => marked.lexer(text) as Token[];

export const inlineTokensOf = (text: string) => marked.Lexer.lexInline(text, marked.defaults) as Token[];

/** Text with its character references, such as `&amp;`, spelled out. */
export function decoded(text: string): string {
  const character = (reference: string) => new DOMParser().parseFromString(reference, "text/html").body.textContent;
  return text.replace(/&#?\w+;/g, (reference) => character(reference) || " ");
}

/** The `#…` part of a link to an experiment, whichever copy of the playground it was copied from. */
export function experimentOf(href: string): string | undefined {
  return decoded(href).match(/#(?:.*&)?(?:v=\d|domain=|learner=).*/)?.[0];
}

export function experimentsIn(tokens: Token[]): string[] {
  const found: (string | undefined)[] = [];
  marked.walkTokens(tokens, (token) => void (token.type === "link" && found.push(experimentOf(token.href))));
  return found.filter((link) => link !== undefined);
}
