import type { Tokens } from "marked";
import { type ComponentChildren, createContext, h } from "preact";
import { useContext, useId } from "preact/hooks";
import { withRestrictions } from "../../state/address";
import { decoded, experimentOf, inlineTokensOf, isQuestion, type Token, tokensOf } from "../../state/lessons/markdown";
import { Formula } from "../../ui/Formula";
import { Icon } from "../../ui/Icon";
import { Table } from "../../ui/Table";
import { definitionOf } from "./library";

/** The experiment that is running beside the text, and how to run another. */
export const Experiments = createContext<{ current?: string; run: (link: string) => void }>({ run: () => {} });

/** For a text that links within the page: the address that a link leads to, and the id of a heading. */
export const ProseLinks = createContext<{
  href?: (href: string) => string | undefined;
  headingId?: (text: string) => string;
}>({});

/** Draws a question, given the text of its block. Without it, the block is shown as it was typed. */
export const Questions = createContext<((text: string) => ComponentChildren) | undefined>(undefined);

const inside = (token: { tokens?: unknown[] }) => <Prose tokens={(token.tokens ?? []) as Token[]} />;

function Term({ name, children }: { name: string; children: ComponentChildren }) {
  const [id, entry] = [useId(), definitionOf(name)];
  if (!entry) return children;
  const [paragraph] = tokensOf(entry.text) as Tokens.Paragraph[];
  return (
    <>
      <button type="button" class="term" popovertarget={id}>
        {children}
      </button>
      <span id={id} popover="auto" class="card definition">
        <strong>{entry.title}.</strong> {paragraph && inside(paragraph)}
      </span>
    </>
  );
}

function Link({ token }: { token: Tokens.Link }) {
  const { current, run } = useContext(Experiments);
  const address = useContext(ProseLinks).href?.(token.href);
  if (address !== undefined) return <a href={address}>{inside(token)}</a>;
  const experiment = experimentOf(token.href);
  if (token.href.startsWith("term:"))
    return <Term name={token.href.slice("term:".length) || token.text}>{inside(token)}</Term>;
  if (experiment) {
    const open = (event: MouseEvent) => {
      event.preventDefault();
      run(experiment);
    };
    return (
      <a class="experiment" href={withRestrictions(experiment)} aria-current={experiment === current} onClick={open}>
        <Icon name="play" />
        {inside(token)}
      </a>
    );
  }
  if (/^#view=/.test(token.href)) return <a href={withRestrictions(decoded(token.href))}>{inside(token)}</a>;
  if (!/^(https?|mailto):/i.test(token.href)) return inside(token);
  return (
    <a href={decoded(token.href)} target="_blank" rel="noopener noreferrer">
      {inside(token)}
    </a>
  );
}

function Heading({ token }: { token: Tokens.Heading }) {
  const id = useContext(ProseLinks).headingId?.(token.text);
  return h(`h${Math.max(2, token.depth)}`, { id }, inside(token));
}

function CodeBlock({ token }: { token: Tokens.Code }) {
  const question = useContext(Questions);
  return question && isQuestion(token) ? question(token.text) : <pre>{token.text}</pre>;
}

function List({ token: { ordered, start, items } }: { token: Tokens.List }) {
  const entries = items.map((item, index) => <li key={index}>{inside(item)}</li>);
  return ordered ? <ol start={Number(start)}>{entries}</ol> : <ul>{entries}</ul>;
}

function drawn(token: Token): ComponentChildren {
  switch (token.type) {
    case "paragraph":
      return <p>{inside(token)}</p>;
    case "heading":
      return <Heading token={token} />;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, null, inside(token));
    case "br":
    case "hr":
      return h(token.type, null);
    case "list":
      return <List token={token} />;
    case "link":
      return <Link token={token} />;
    case "formula":
      return <Formula tex={token.tex} block={token.block} />;
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <CodeBlock token={token} />;
    case "table":
      return (
        <Table
          label="A table in the lesson"
          columns={token.header.map((cell) => ({ name: inside(cell) }))}
          rows={token.rows.map((row) => row.map(inside))}
        />
      );
    case "image":
      return token.href.startsWith("data:image/") ? <img src={token.href} alt={token.text} /> : token.text;
    case "text":
      return token.tokens ? inside(token) : decoded(token.text);
    case "escape":
      return token.text;
    case "html":
      return token.raw.startsWith("<!--") ? null : token.raw;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    default:
      return null;
  }
}

/** A term is a button, after which a line may break, so it is tied to the punctuation that follows. */
function drawnInTurn(tokens: Token[]): ComponentChildren {
  const marksAfter = (index: number) => {
    const [token, next] = [tokens[index], tokens[index + 1]];
    const isTerm = token?.type === "link" && token.href.startsWith("term:");
    return isTerm && next?.type === "text" ? next.text.match(/^[,.:;!?)]+/)?.[0] : undefined;
  };
  return tokens.map((token, index) => {
    const [marks, taken] = [marksAfter(index), marksAfter(index - 1)];
    if (taken && token.type === "text") return decoded(token.text.slice(taken.length));
    return marks ? (
      <span key={index} class="with-term">
        {drawn(token)}
        {marks}
      </span>
    ) : (
      drawn(token)
    );
  });
}

/** A line such as a title: its formulas are set, and the rest stays as it was typed. */
export function WithFormulas({ text }: { text: string }): ComponentChildren {
  return inlineTokensOf(text).map((token) => (token.type === "formula" ? drawn(token) : token.raw));
}

/** Markdown as elements. HTML in it is shown as text, and a heading "Answer" folds away all up to the next heading or question. */
export function Prose({ tokens }: { tokens: Token[] }): ComponentChildren {
  const start = tokens.findIndex((token) => token.type === "heading" && token.text.toLowerCase() === "answer");
  if (start < 0) return drawnInTurn(tokens);
  const next = tokens.findIndex((token, index) => index > start && (token.type === "heading" || isQuestion(token)));
  const end = next < 0 ? tokens.length : next;
  return (
    <>
      <Prose tokens={tokens.slice(0, start)} />
      <details class="answer">
        <summary>Answer</summary>
        <Prose tokens={tokens.slice(start + 1, end)} />
      </details>
      <Prose tokens={tokens.slice(end)} />
    </>
  );
}
