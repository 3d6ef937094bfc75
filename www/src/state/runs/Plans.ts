import { signal } from "@preact/signals";
import type { EngineWorker } from "../../engine/EngineWorker";
import { ask, withWorker, workerCount } from "../../engine/pool";
import type { Combination, PlanningReport, References, Spread } from "../../engine/types";
import { until } from "../../engine/until";
import { messageOf } from "../../ui/format";
import type { Run } from "./Run";

/** Enough to tell plans apart, and few enough for the chart to fill in while one watches. */
export const EPISODES_AT_FIRST = 300;

/** The mean return of the trials so far. The spread of a single trial is over its episodes. */
export interface MeanReturn {
  returned: Spread;
  trials: number;
}

const plansByRun = new WeakMap<Run, Map<string, Plans>>();

/** Plans last as long as their run, whatever the page shows meanwhile. */
export function plansOf(run: Run, domain: string): Plans {
  const byDomain = plansByRun.get(run) ?? new Map<string, Plans>();
  const plans = byDomain.get(domain) ?? new Plans(run, domain);
  plansByRun.set(run, byDomain.set(domain, plans));
  return plans;
}

/** Plans in what each learner of a run learns of one domain, trial by trial. */
export class Plans {
  readonly combinations: Combination[];
  /** For each learner, its return by steps of training. */
  readonly returns = signal<ReadonlyMap<Combination, ReadonlyMap<number, MeanReturn>>>(new Map());
  readonly references = signal<References>();
  readonly terms = signal<Pick<PlanningReport, "discount" | "horizon">>();
  readonly problems = signal<string[]>([]);
  /** The worker that holds the planned agent of the trial in focus, once it has one. */
  readonly agent = signal<{ job: number; worker: EngineWorker }>();
  readonly jobsLeft = signal(0);
  private waiting: number[];
  private readonly underWay = new Set<number>();
  private readonly trialReturns = new Map<string, Spread[]>();
  private readonly refused = new Set<Combination>();

  constructor(
    readonly run: Run,
    domain: string,
  ) {
    const { combinations, trials } = run.outline;
    this.combinations = combinations.filter((combination) => combination.domain === domain);
    const jobs = Array.from({ length: combinations.length * trials }, (_, job) => job);
    this.waiting = jobs.filter((job) => this.combinationOf(job).domain === domain);
    this.jobsLeft.value = this.waiting.length;
    run.ended().then(() => this.fillLanes());
  }

  /** Has the job in focus planned next, and again if its agent is gone. */
  prioritise(job: number): void {
    if (!this.underWay.has(job) && this.agent.peek()?.job !== job)
      this.waiting = [job, ...this.waiting.filter((other) => other !== job)];
    this.fillLanes();
  }

  private combinationOf(job: number): Combination {
    const { combinations } = this.run.outline;
    return combinations[job % combinations.length] as Combination;
  }

  private get stopped(): boolean {
    return this.run.isSuspended.value || this.run.state.value === "cancelled";
  }

  /** Planning learns its own models and needs nothing from the experiment, but leaves it most of the cores. */
  private fillLanes(): void {
    while (!this.stopped && this.underWay.size < (this.run.over ? workerCount : 1)) {
      const job = this.waiting.shift();
      if (job === undefined) break;
      if (this.refused.has(this.combinationOf(job))) continue;
      this.underWay.add(job);
      this.plan(job).then(() => {
        this.underWay.delete(job);
        this.fillLanes();
      });
    }
    this.jobsLeft.value = this.waiting.length + this.underWay.size;
  }

  /** Resolves when the job is done, or is put back because planning has stopped. The focus job's worker stays on, to act. */
  private plan(job: number): Promise<void> {
    const { focus } = this.run;
    const over = new AbortController();
    until(() => this.stopped && this.underWay.has(job), over.signal).then(() => over.abort());
    return new Promise((done) => {
      const work = async (worker: EngineWorker) => {
        await this.measure(job, worker);
        done();
        if (focus.value?.jobIndex !== job) return;
        this.agent.value = { job, worker };
        await until(() => focus.value?.jobIndex !== job);
        this.agent.value = undefined;
      };
      const fail = (error: unknown) => {
        if (over.signal.aborted) this.waiting.unshift(job);
        else {
          this.refused.add(this.combinationOf(job));
          this.problems.value = [...new Set([...this.problems.peek(), messageOf(error)])];
        }
        done();
      };
      withWorker(work, over.signal)
        .catch(fail)
        .finally(() => over.abort());
    });
  }

  private async measure(job: number, worker: EngineWorker): Promise<void> {
    await worker.call("startPlanning", this.run.link, job);
    for (let finished = false; !finished; ) {
      await until(() => this.run.state.value !== "paused" || worker.failure.value);
      const report = await worker.call("advancePlanning");
      finished = report.finished;
      if (report.achieved) await this.record(job, report.achieved.steps, report.achieved.returned);
      // Each trial has references of its own. Those of trial 1 are shown, whichever worker is quickest.
      if (!this.references.peek() && job < this.run.outline.combinations.length) {
        this.terms.value = report;
        this.references.value = await worker.call("planningReferences");
      }
    }
  }

  private async record(job: number, steps: number, returned: Spread): Promise<void> {
    const [combination, count] = [this.combinationOf(job), this.run.outline.combinations.length];
    const byTrial = this.trialReturns.get(`${job % count} ${steps}`) ?? [];
    this.trialReturns.set(`${job % count} ${steps}`, byTrial);
    // Kept in the order of the trials, so that the mean does not depend on which worker was quicker.
    byTrial[Math.floor(job / count)] = returned;
    const trials = Object.values(byTrial);
    const mean = { returned: await ask("spread", trials), trials: trials.length };
    const returns = this.returns.peek();
    this.returns.value = new Map(returns).set(combination, new Map(returns.get(combination)).set(steps, mean));
  }
}
