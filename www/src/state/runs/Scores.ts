import { signal } from "@preact/signals";
import type { Combination, Point, Report, Row } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { sleep } from "../../engine/until";

/** The wait between redraws doubles from the first to the last, so that a curve appears soon. */
const FIRST_REDRAW_MS = 50;
const REDRAW_MS = 200;
/** Copying more rows than this to a worker at once would hold up the page. */
const ROWS_PER_MESSAGE = 2000;

const placeOf = ({ domain, learner, sweep_value, steps }: Combination) =>
  JSON.stringify([domain, learner, sweep_value, steps]);

/** The rows of a run, and their means across trials. A trial that is run again adds nothing twice. */
export class Scores {
  readonly points = signal<Point[]>([]);
  /** The results table, in the order of arrival. */
  readonly rows: Row[] = [];
  private readonly trialsByPlace = new Map<string, Map<number, Row>>();
  private readonly pointsByPlace = new Map<string, Point>();
  private readonly stale = new Set<Map<number, Row>>();
  private summarising: Promise<void> = Promise.resolve();
  private redrawMs = FIRST_REDRAW_MS;
  private nextRedraw: Promise<unknown> | undefined;

  constructor(private readonly onError: (error: unknown) => void) {}

  add({ rows, interimRows }: Report): void {
    for (const row of rows) if (this.keep(row)) this.rows.push(row);
    for (const row of interimRows) this.keep(row);
    if (this.stale.size > 0) this.nextRedraw ??= this.redraw();
  }

  /** Resolves once `points` covers every row added so far. */
  flush(): Promise<void> {
    this.summarising = this.summarising.then(() => this.summarise()).catch(this.onError);
    return this.summarising;
  }

  private keep(row: Row): boolean {
    const place = placeOf(row);
    const trials = this.trialsByPlace.get(place) ?? new Map<number, Row>();
    if (trials.has(row.trial)) return false;
    this.trialsByPlace.set(place, trials.set(row.trial, row));
    this.stale.add(trials);
    return true;
  }

  private async redraw(): Promise<void> {
    while (this.stale.size > 0) {
      await this.flush();
      await sleep(this.redrawMs);
      this.redrawMs = Math.min(2 * this.redrawMs, REDRAW_MS);
    }
    this.nextRedraw = undefined;
  }

  private async summarise(): Promise<void> {
    const waiting = [...this.stale];
    if (waiting.length === 0) return;
    this.stale.clear();
    while (waiting.length > 0) {
      const rows: Row[] = [];
      while (waiting.length > 0 && rows.length < ROWS_PER_MESSAGE) rows.push(...(waiting.pop()?.values() ?? []));
      const points = await ask("summarise", rows);
      for (const point of points) this.pointsByPlace.set(placeOf(point), point);
    }
    this.points.value = [...this.pointsByPlace.values()];
  }
}
