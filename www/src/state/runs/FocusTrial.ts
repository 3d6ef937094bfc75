import { computed, signal } from "@preact/signals";
import type { Answer, EngineWorker, Method } from "../../engine/EngineWorker";
import type { Methods } from "../../engine/methods";
import type { Combination, Report } from "../../engine/types";
import { until } from "../../engine/until";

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
