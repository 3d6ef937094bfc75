import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./format";

/** The answer to `question`, asked again when `inputs` change. An earlier answer stays, marked as stale, meanwhile. */
export function useAnswer<Value>(question: (abort: AbortSignal) => Promise<Value>, inputs: unknown[]) {
  const [answer, setAnswer] = useState<{ inputs?: unknown[]; value?: Value; error?: string }>({});
  useEffect(() => {
    const control = new AbortController();
    question(control.signal)
      .then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      )
      .then((outcome) => control.signal.aborted || setAnswer({ inputs, ...outcome }));
    return () => control.abort();
  }, inputs);
  return { ...answer, stale: !answer.inputs?.every((input, index) => input === inputs[index]) };
}
