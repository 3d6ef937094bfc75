import { batch, signal } from "@preact/signals";
import type { Arguments, EngineWorker, Method, Reply } from "../../engine/EngineWorker";
import type { Combination, CoreTest, Report } from "../../engine/generated/types";
import { SLICE_MS } from "../../engine/scheduler";
import { sleep, until } from "../../engine/until";

/** Below full speed the focus trial goes at a pace that the eye can follow, and later trials wait for it. */
export type Speed = "full" | "slow" | "stepwise";

const REST_MS = { slow: 50, stepwise: 600 };
/** Slow motion gains this share with each move, so that it crosses a log axis at a steady rate. */
const SLOW_GROWTH = 0.035;

/** Trial 1 of one combination. It stays alive in its worker, even when finished, so the page can ask it questions. */
export class FocusTrial {
  /** A new report each time the trial has advanced. */
  readonly report = signal<Report>();
  /** Changes only when the tests do, unlike `report`. */
  readonly coreTests = signal<CoreTest[]>([]);
  /** Set once another trial has taken its place, or its run is gone. */
  readonly retired = signal(false);
  readonly worker = signal<EngineWorker>();
  private slowMoves = 0;

  constructor(
    readonly link: string,
    readonly jobIndex: number,
    readonly combination: Combination,
  ) {}

  get isUnderWay(): boolean {
    return !this.retired.value && !this.report.value?.finished;
  }

  /** One slice, or below full speed a few moves and then a rest. */
  async advance(worker: EngineWorker, speed: Speed, record: (report: Report) => Report): Promise<Report> {
    if (speed === "full") return record(await worker.call("advance", SLICE_MS));
    const count = speed === "slow" ? Math.ceil((this.slowMoves + 1) * SLOW_GROWTH) : 1;
    this.slowMoves += count;
    const [report] = await Promise.all([worker.call("step", count).then(record), sleep(REST_MS[speed])]);
    return report;
  }

  take(report: Report): void {
    batch(() => {
      this.report.value = report;
      if (JSON.stringify(report.coreTests) !== JSON.stringify(this.coreTests.peek()))
        this.coreTests.value = report.coreTests;
    });
  }

  retire(): void {
    this.retired.value = true;
  }

  /** Calls a method on the trial's worker, between two slices of its work. If that dies, its replacement is asked. */
  async call<Name extends Method>(method: Name, ...args: Arguments<Name>): Reply<Name> {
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
