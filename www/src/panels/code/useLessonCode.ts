import { useRef, useState } from "preact/hooks";
import { changeLink, isCode, listOf, sourceKey, valuesOf } from "../../engine/links";
import { ask } from "../../engine/pool";
import { allow, detachEdits, keepProgram, type Program, programs } from "../../state/code/kept";
import { messageOf } from "../../ui/format";
import { useAnswer } from "../../ui/useAnswer";
import { STARTERS } from "./starters";

/** The source that a lesson opens with: its link's own, which waits for consent, or a starter. */
async function firstSource(packed: string | undefined, starterName = "counts") {
  if (packed) return { packed, text: (await ask("unpack", packed)).replace(/\r\n?/g, "\n") };
  const starter = STARTERS.find(({ name }) => name === starterName);
  if (!starter)
    throw new Error(
      `starter cannot be “${starterName}”. It takes one of: ${STARTERS.map(({ name }) => name).join(", ")}.`,
    );
  const first = { packed: await ask("packCode", starter.source), text: starter.source };
  allow(first.packed);
  return first;
}

export type LessonCode = ReturnType<typeof useLessonCode>;

/**
 * The code of a lesson's experiment. The reader's edits are kept among their programs, under a base that only lessons
 * use, so that code written in the playground is never shown or changed here.
 */
export function useLessonCode(link: string) {
  const keys = valuesOf(link);
  const label = listOf(keys.get("learner")).find(isCode);
  const { value: first, error } = useAnswer(async () => {
    if (!label) throw new Error("show=code needs code among the learners.");
    return firstSource(keys.get(sourceKey(label)), keys.get("starter"));
  }, [link]);
  const [ran, setRan] = useState<{ text: string; packed: string; times: number }>();
  const [problem, setProblem] = useState<string>();
  const [held, redraw] = [useRef<Program>(undefined), useState<Program>()[1]];
  const base = `lesson ${keys.get("starter") ?? first?.packed}`;
  if (first) held.current ??= programs().find((program) => program.base === base) ?? { text: first.text, base };

  const show = (text: string) => {
    held.current = { text, base };
    redraw(held.current);
  };
  const run = async () => {
    const text = held.current?.text ?? "";
    try {
      const packed = await ask("packCode", text);
      allow(packed);
      setRan((before) => ({ text, packed, times: (before?.times ?? 0) + 1 }));
      setProblem(undefined);
    } catch (why) {
      setProblem(messageOf(why));
    }
  };
  const running = ran ?? first;
  return {
    label: label ?? "",
    /** With the source that was run last. */
    link: label && running && changeLink(link, { [sourceKey(label)]: running.packed }),
    /** Rises with each run, also of the same source. */
    runs: ran?.times ?? 0,
    text: held.current?.text,
    isUnrun: held.current?.text !== running?.text,
    isChanged: held.current?.text !== first?.text,
    refusal: error,
    problem,
    run,
    change(text: string) {
      // The same text may be a program of the playground's, which must stay as it is.
      const isKept = programs().some((program) => program.text === text && program.base !== base && program.base);
      if (held.current && !isKept) keepProgram(held.current, { text, base });
      show(text);
    },
    /** The edits stay among the reader's earlier programs. */
    restore() {
      detachEdits(base);
      show(first?.text ?? "");
      run();
    },
  };
}
