import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../engine/pool";
import { hasUnrunEdits, keepProgram, type Program, programs } from "../../state/code/kept";
import { keptInTab } from "../../state/keptInTab";
import { useAnswer } from "../../ui/useAnswer";

/** Two tabs may each have edited the same source. */
const lastShown = keptInTab<Program>("code");

/** The editor's text: the user's edits to the packed source `base` if there are any, or else that source. */
export function useProgram(label: string, base: string) {
  const unpacked = useAnswer(async () => (base ? ask("unpack", base) : undefined), [base]);
  const source = unpacked.stale ? undefined : unpacked.value?.replace(/\r\n?/g, "\n");
  const [held, redraw] = [useRef<Program>(undefined), useState<Program>()[1]];
  if (source !== undefined && held.current?.base !== base) {
    const edits = programs().filter((program) => program.base === base);
    held.current = edits.find(({ text }) => text === lastShown.get(label)?.text) ?? edits[0] ?? { text: source, base };
  }
  const isEdited = source !== undefined && held.current?.text !== source;
  useEffect(() => {
    hasUnrunEdits.value = isEdited;
    return () => {
      hasUnrunEdits.value = false;
    };
  }, [isEdited]);

  /** Puts a text in the editor. The one that was there stays among the user's programs. */
  const show = (text: string) => {
    held.current = { text, base: held.current?.base ?? base };
    lastShown.set(label, held.current);
    redraw(held.current);
  };
  const change = (text: string) => {
    if (held.current) keepProgram(held.current, { ...held.current, text });
    show(text);
  };
  return { held, show, change, isEdited };
}
