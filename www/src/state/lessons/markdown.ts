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

export const isQuestion = (token: Token) => token.type === "code" && token.lang?.toLowerCase() === "question";

function gather(tokens: Token[], linksOf: (token: Token) => (string | undefined)[]): string[] {
  const found: (string | undefined)[] = [];
  marked.walkTokens(tokens, (token) => void found.push(...linksOf(token as Token)));
  return found.filter((link) => link !== undefined);
}

/** The experiments that can run beside the text, with those that its questions link to. */
export const experimentsIn = (tokens: Token[]): string[] =>
  gather(tokens, (token) => {
    if (token.type === "code" && isQuestion(token)) return experimentsIn(inlineTokensOf(token.text));
    return token.type === "link" ? [experimentOf(token.href)] : [];
  });

/** The experiments on which its questions score learners. */
export const scoredExperimentsIn = (tokens: Token[]): string[] =>
  gather(tokens, (token) => (isQuestion(token) ? [token.raw.match(/^\s*experiment\s*:\s*(\S+)/im)?.[1]] : []));
