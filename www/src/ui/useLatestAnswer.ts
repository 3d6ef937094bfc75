import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "./format";

/**
 * The latest answer to `question`, for `inputs` that change faster than answers come. Only one question is under way at a
 * time, and of those that wait only the newest is asked.
 */
export function useLatestAnswer<Value>(question: () => Promise<Value>, inputs: unknown[]) {
  const [answer, setAnswer] = useState<{ value?: Value; error?: string }>({});
  const turns = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    const ask = () =>
      question().then(
        (value) => setAnswer({ value }),
        (error) => setAnswer({ error: messageOf(error) }),
      );
    turns.current = turns.current.then(() => (isWanted ? ask() : undefined));
    return () => {
      isWanted = false;
    };
  }, inputs);
  return answer;
}
