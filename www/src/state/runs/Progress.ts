import { batch, signal } from "@preact/signals";

const SECONDS_BEFORE_ESTIMATE = 1.5;
/** Every change of the signals repaints the page, so they lag by up to this long. */
const REDRAW_MS = 120;

/** How much of a run's work is done, counting every job the same. */
export class Progress {
  readonly share = signal(0);
  readonly jobsDone = signal(0);
  /** Whole seconds, once there is enough to go on. */
  readonly secondsLeft = signal<number>();
  private readonly shares: Float64Array;
  private clock = { time: performance.now(), share: 0 };
  private redraw: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly jobCount: number) {
    this.shares = new Float64Array(jobCount);
  }

  isDone(job: number): boolean {
    return this.shares[job] === 1;
  }

  update(job: number, share: number): void {
    if (share <= (this.shares[job] ?? 0)) return;
    this.shares[job] = share;
    this.redraw ??= setTimeout(() => this.publish(), REDRAW_MS);
  }

  /** Brings the signals up to date. */
  publish(): void {
    clearTimeout(this.redraw);
    this.redraw = undefined;
    const total = this.shares.reduce((sum, share) => sum + share, 0) / this.jobCount;
    const [seconds, gained] = [(performance.now() - this.clock.time) / 1000, total - this.clock.share];
    batch(() => {
      this.share.value = total;
      this.jobsDone.value = this.shares.filter((share) => share === 1).length;
      if (seconds > SECONDS_BEFORE_ESTIMATE && gained > 0) {
        this.secondsLeft.value = Math.max(1, Math.ceil((seconds * (1 - total)) / gained));
      }
    });
  }

  /** Time spent paused says nothing about the time that is left. */
  restartClock(): void {
    this.clock = { time: performance.now(), share: this.share.peek() };
  }
}
