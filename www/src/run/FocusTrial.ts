import { computed, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Answer, EngineWorker, Method } from "../engine/EngineWorker";
import type { Methods } from "../engine/methods";
import type { Combination, Report } from "../engine/types";
import { messageOf } from "../ui/format";
import { sleep, until } from "./until";

/** Trial 1 of one combination. It stays alive in its worker, even when finished, so the page can ask it questions. */
export class FocusTrial {
  /** A new report each time the trial has advanced. */
  readonly report = signal<Report>();
  private readonly coreTestsText = computed(() => JSON.stringify(this.report.value?.coreTests ?? []));
  /** Changes only when the tests do, unlike `report`. */
  readonly coreTests = computed<Report["coreTests"]>(() => JSON.parse(this.coreTestsText.value));
  /** Set once another trial has taken its place, or its run is gone. */
  readonly retired = signal(false);
  readonly worker = signal<EngineWorker>();

  constructor(
    readonly link: string,
    readonly jobIndex: number,
    readonly combination: Combination,
  ) {}

  retire(): void {
    this.retired.value = true;
  }

  /** Calls a method on the trial's worker, between two slices of its work. If that dies, its replacement is asked. */
  async call<Name extends Method>(method: Name, ...args: Parameters<Methods[Name]>): Answer<Name> {
    for (;;) {
      await until(() => this.worker.value?.alive || this.retired.value);
      const worker = this.worker.peek();
      if (!worker || this.retired.peek()) throw new Error("This trial has ended.");
      try {
        return await worker.call(method, ...args);
      } catch (error) {
        if (worker.alive) throw error;
      }
    }
  }
}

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
