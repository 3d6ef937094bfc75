import { signal } from "@preact/signals";
import type { EngineWorker } from "../engine/EngineWorker";
import { ask, withWorker, workerCount } from "../engine/pool";
import type { Combination, Spread } from "../engine/types";
import type { Run } from "../run/Run";
import { until } from "../run/until";
import { messageOf } from "../ui/format";
import type { PlanningReport, References } from "./types";

/** Plans in what each learner of a run learns of one domain, trial by trial, until `abort` says to stop. */
export class Plans {
  /** For each learner, its return by steps of training: the mean over the trials so far. */
  readonly returns = signal<ReadonlyMap<Combination, ReadonlyMap<number, Spread>>>(new Map());
  readonly references = signal<References>();
  readonly terms = signal<Pick<PlanningReport, "discount" | "horizon">>();
  readonly problems = signal<string[]>([]);
  /** The worker that holds the planned agent of the trial in focus, once it has one. */
  readonly performer = signal<EngineWorker>();
  readonly jobsLeft = signal(0);
  private readonly trialReturns = new Map<string, Spread[]>();
  private readonly refused = new Set<Combination>();

  constructor(
    private readonly run: Run,
    private readonly focusJob: number,
    private readonly abort: AbortSignal,
  ) {
    const { combinations, trials } = run.outline;
    const jobs = Array.from({ length: combinations.length * trials }, (_, job) => job);
    const { domain } = this.combinationOf(focusJob);
    const others = jobs.filter((job) => job !== focusJob && this.combinationOf(job).domain === domain);
    this.jobsLeft.value = others.length + 1;
    // The experiment itself goes first, so that the two do not share the cores.
    until(() => run.state.value === "finished", abort).then(() => {
      const drain = async () => {
        for (let job = others.shift(); job !== undefined; job = others.shift()) await this.plan(job);
      };
      this.plan(focusJob).then(drain);
      for (let lane = 1; lane < workerCount; lane++) drain();
    });
  }

  private combinationOf(job: number): Combination {
    const { combinations } = this.run.outline;
    return combinations[job % combinations.length] as Combination;
  }

  /** Resolves when the job is done. The worker of the job in focus stays on, to act. */
  private async plan(job: number): Promise<void> {
    const combination = this.combinationOf(job);
    await new Promise<void>((done) => {
      if (this.refused.has(combination)) return done();
      const work = async (worker: EngineWorker) => {
        await this.measure(job, worker);
        done();
        if (job === this.focusJob) await until(() => false, this.abort);
      };
      withWorker(work, this.abort).catch((error) => {
        this.refused.add(combination);
        if (!this.abort.aborted) this.problems.value = [...new Set([...this.problems.peek(), messageOf(error)])];
        done();
      });
    });
    this.jobsLeft.value--;
  }

  private async measure(job: number, worker: EngineWorker): Promise<void> {
    await worker.call("startPlanning", this.run.link, job);
    for (let finished = false; !finished; ) {
      const report = await worker.call("advancePlanning");
      finished = report.finished;
      if (!this.terms.peek()) {
        this.terms.value = report;
        this.references.value = await worker.call("planningReferences");
      }
      if (report.achieved) await this.record(job, report.achieved.steps, report.achieved.returned);
    }
    if (job === this.focusJob) this.performer.value = worker;
  }

  private async record(job: number, steps: number, returned: Spread): Promise<void> {
    const [combination, count] = [this.combinationOf(job), this.run.outline.combinations.length];
    const trials = this.trialReturns.get(`${job % count} ${steps}`) ?? [];
    this.trialReturns.set(`${job % count} ${steps}`, trials);
    // Kept in the order of the trials, so that the mean does not depend on which worker was quicker.
    trials[Math.floor(job / count)] = returned;
    const spread = await ask("spread", Object.values(trials));
    const returns = this.returns.peek();
    this.returns.value = new Map(returns).set(combination, new Map(returns.get(combination)).set(steps, spread));
  }
}
