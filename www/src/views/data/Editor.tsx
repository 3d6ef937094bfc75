import { useEffect, useRef } from "preact/hooks";

interface Props {
  text: string;
  /** The line to mark, from 1. */
  faultyLine?: number | null;
  /** Without it the text can only be read. */
  onChange?: (text: string) => void;
}

/** Plain text with line numbers. The box scrolls and the text area does not, so numbers and mark stay aligned. */
export function Editor({ text, faultyLine, onChange }: Props) {
  const [box, mark] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const lines = text.split(/\r\n?|\n/);
  const widest = lines.reduce((most, line) => Math.max(most, line.replaceAll("\t", "    ").length), 0);
  useEffect(() => {
    const typing = box.current?.contains(document.activeElement);
    if (mark.current && !typing) box.current?.scrollTo({ top: mark.current.offsetTop - box.current.clientHeight / 3 });
  }, [faultyLine]);
  return (
    <div class="editor" ref={box}>
      <div class="sheet">
        <pre aria-hidden="true">{lines.map((_, index) => index + 1).join("\n")}</pre>
        {faultyLine && <div class="mark" ref={mark} data-line={faultyLine} style={{ "--line-number": faultyLine }} />}
        <textarea
          aria-label="The world as .POMDP text"
          aria-invalid={Boolean(faultyLine)}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          rows={lines.length + 1}
          style={{ minWidth: `${widest + 4}ch` }}
          value={text}
          readOnly={!onChange}
          onInput={(event) => onChange?.(event.currentTarget.value)}
        />
      </div>
    </div>
  );
}
