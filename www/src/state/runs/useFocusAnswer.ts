import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { sleep, until } from "../../engine/until";
import { messageOf } from "../../ui/format";
import type { FocusTrial } from "./FocusTrial";

/** The most of a running trial's time that one view's questions may take. */
const SHARE_OF_TIME = 0.25;
const FRAME_MS = 50;

/**
 * The latest answer to `question`, which is asked again whenever the trial has advanced or `inputs` change.
 * Only one question is under way at a time, and none once the component is gone.
 */
export function useFocusAnswer<Value>(
  focus: FocusTrial,
  question: (focus: FocusTrial) => Promise<Value>,
  inputs: unknown[] = [],
): { value?: Value; error?: string } {
  const [answer, setAnswer] = useState<{ focus: FocusTrial; value?: Value; error?: string }>();
  useEffect(() => {
    const wanted = signal(true);
    const over = () => !wanted.value || focus.retired.value;
    (async () => {
      while (!over()) {
        const [report, started] = [focus.report.value, performance.now()];
        const outcome = await question(focus).then(
          (value) => ({ value }),
          (error) => ({ error: messageOf(error) }),
        );
        if (!over()) setAnswer({ focus, ...outcome });
        const rested = signal(false);
        sleep(Math.max(FRAME_MS, (performance.now() - started) / SHARE_OF_TIME)).then(() => (rested.value = true));
        await until(() => over() || (focus.report.value !== report && (rested.value || focus.report.value?.finished)));
      }
    })();
    return () => {
      wanted.value = false;
    };
  }, [focus, ...inputs]);
  return answer?.focus === focus ? answer : {};
}

/** Like `useFocusAnswer`, but the last answer stands, and the trial is left alone, while `watching` is false. */
export function useVisibleAnswer<Value>(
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
