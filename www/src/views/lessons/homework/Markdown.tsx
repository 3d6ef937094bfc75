import { useMemo } from "preact/hooks";
import { inlineTokensOf, tokensOf } from "../../../state/lessons/markdown";
import { Prose } from "../Prose";

export function Markdown({ text, inline }: { text: string; inline?: boolean }) {
  return <Prose tokens={useMemo(() => (inline ? inlineTokensOf : tokensOf)(text), [text, inline])} />;
}
