import { signal } from "@preact/signals";

const SECONDS_BEFORE_ESTIMATE = 1.5;

/** How much of a run's work is done, counting every job the same. */
export class Progress {
  readonly share = signal(0);
  readonly jobsDone = signal(0);
  /** Whole seconds, once there is enough to go on. */
  readonly secondsLeft = signal<number>();
  private readonly shares: Float64Array;
  private clock = { time: performance.now(), share: 0 };

  constructor(readonly jobCount: number) {
    this.shares = new Float64Array(jobCount);
  }

  isDone(job: number): boolean {
    return this.shares[job] === 1;
  }

  update(job: number, share: number): void {
    const gain = share - (this.shares[job] ?? 0);
    if (gain <= 0) return;
    this.shares[job] = share;
    if (share === 1) this.jobsDone.value++;
    const total = this.share.peek() + gain / this.jobCount;
    this.share.value = total;
    const seconds = (performance.now() - this.clock.time) / 1000;
    if (seconds > SECONDS_BEFORE_ESTIMATE) {
      this.secondsLeft.value = Math.max(1, Math.ceil((seconds * (1 - total)) / (total - this.clock.share)));
    }
  }

  /** Time spent paused says nothing about the time that is left. */
  restartClock(): void {
    this.clock = { time: performance.now(), share: this.share.peek() };
  }
}
