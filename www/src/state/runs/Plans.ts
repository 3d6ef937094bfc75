import { type ReadonlySignal, signal } from "@preact/signals";
import type { EngineWorker } from "../../engine/EngineWorker";
import type { Combination, PlanningReport, ReferenceReturns, Spread } from "../../engine/generated/types";
import { isCode } from "../../engine/links";
import { ask, workerCount } from "../../engine/pool";
import { type Job, JobQueue } from "../../engine/scheduler";
import { until } from "../../engine/until";
import type { Run } from "./Run";

/** Enough to tell plans apart, and few enough for the chart to fill in while one watches. */
export const EPISODES_AT_FIRST = 300;

/** The mean return of the trials so far. The spread of a single trial is over its episodes. */
interface MeanReturn {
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
  readonly references = signal<ReferenceReturns>();
  readonly terms = signal<Pick<PlanningReport, "discount" | "horizon">>();
  readonly problems = signal<string[]>([]);
  /** The worker that holds the planned agent of the trial in focus, once it has one. */
  readonly agent = signal<{ job: number; worker: EngineWorker }>();
  readonly jobsLeft: ReadonlySignal<number>;
  private readonly queue: JobQueue<number>;
  private readonly trialReturns = new Map<string, Spread[]>();
  private readonly refused = new Set<Combination>();

  constructor(
    readonly run: Run,
    domain: string,
  ) {
    const { combinations, trials } = run.outline;
    // A plan needs a model's operators, and code gives only predictions.
    this.combinations = combinations.filter((one) => one.domain === domain && !isCode(one.learner));
    const jobs = Array.from({ length: combinations.length * trials }, (_, job) => job);
    const isInFocus = (job: number) => Number(job === run.focus.peek()?.jobIndex);
    this.queue = new JobQueue(
      jobs
        .filter((job) => this.combinations.includes(run.combinationOf(job)))
        .sort((a, b) => isInFocus(b) - isInFocus(a)),
      {
        // Planning learns its own models and needs nothing from the experiment, but leaves it most of the cores.
        limit: () => (this.stopped ? 0 : run.over ? workerCount : 1),
        jobOf: (job) => (this.refused.has(run.combinationOf(job)) ? undefined : this.planningJob(job)),
      },
    );
    this.jobsLeft = this.queue.length;
  }

  /** Has the job in focus planned next, and again if its agent is gone. */
  prioritise(job: number): void {
    if (this.agent.peek()?.job !== job && this.combinations.includes(this.run.combinationOf(job)))
      this.queue.prioritise(job);
  }

  private get stopped(): boolean {
    return this.run.isSuspended.value || this.run.state.value === "cancelled";
  }

  private planningJob(job: number): Job {
    const { run } = this;
    const combination = run.combinationOf(job);
    const reportProblem = (problem: string) => (this.problems.value = [...new Set([...this.problems.peek(), problem])]);
    const isInFocus = () => run.focus.value?.jobIndex === job;
    const act = async (worker: EngineWorker) => {
      this.agent.value = { job, worker };
      await until(() => !isInFocus() || worker.failure.value);
      this.agent.value = undefined;
    };
    return {
      name: `planning with ${combination.learner}`,
      start: (worker) => worker.call("startPlanning", run.link, job),
      slice: async (worker) => {
        const report = await worker.call("advancePlanning");
        // Each trial has references of its own. Those of trial 1 are shown, whichever worker is quickest.
        const needsReferences = !this.references.peek() && job < run.outline.combinations.length;
        if (needsReferences) this.terms.value = report;
        await Promise.all([
          needsReferences && worker.call("referenceReturns").then((found) => (this.references.value = found)),
          report.measured && this.record(job, report.measured.steps, report.measured.returned),
        ]);
        return report;
      },
      isPaused: () => run.state.value === "paused",
      isCancelled: () => this.stopped,
      keep: (worker) => (isInFocus() ? act(worker) : undefined),
      onRestart: reportProblem,
      onFailure: (reason) => {
        this.refused.add(combination);
        reportProblem(reason);
      },
    };
  }

  private async record(job: number, steps: number, returned: Spread): Promise<void> {
    const [combination, count] = [this.run.combinationOf(job), this.run.outline.combinations.length];
    const byTrial = this.trialReturns.get(`${job % count} ${steps}`) ?? [];
    this.trialReturns.set(`${job % count} ${steps}`, byTrial);
    // Kept in the order of the trials, so that the mean does not depend on which worker was quicker.
    byTrial[Math.floor(job / count)] = returned;
    const trials = Object.values(byTrial);
    const mean = { returned: (await ask("spread", trials)) ?? returned, trials: trials.length };
    const returns = this.returns.peek();
    this.returns.value = new Map(returns).set(combination, new Map(returns.get(combination)).set(steps, mean));
  }
}
