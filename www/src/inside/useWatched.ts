import { useRef } from "preact/hooks";
import { type FocusTrial, useFocusAnswer } from "../run/FocusTrial";

/** Like `useFocusAnswer`, but the last answer stands, and the trial is left alone, while `watching` is false. */
export function useWatched<Value>(
  focus: FocusTrial,
  watching: boolean,
  question: () => Promise<Value>,
  inputs: unknown[] = [],
) {
  const kept = useRef<{ focus: FocusTrial; value: Value }>(undefined);
  const askOrRecall = async () => {
    if (watching) kept.current = { focus, value: await question() };
    return kept.current?.focus === focus ? kept.current.value : undefined;
  };
  return useFocusAnswer(focus, askOrRecall, [watching, ...inputs]);
}
