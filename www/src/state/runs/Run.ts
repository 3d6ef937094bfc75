import { batch, computed, signal } from "@preact/signals";
import { reportOf } from "../../engine/errors";
import type { Combination, Outline, Report } from "../../engine/generated/types";
import { isCode, settingOf, sourceKey } from "../../engine/links";
import { ask, workerCount } from "../../engine/pool";
import { type Job, JobQueue, SLICE_MS } from "../../engine/scheduler";
import { until } from "../../engine/until";
import { messageOf } from "../../ui/format";
import { CodeOutput } from "../code/CodeOutput";
import { allow, isAllowed } from "../code/kept";
import { FocusTrial, type Speed } from "./FocusTrial";
import { Progress } from "./Progress";
import { Scores } from "./Scores";
import { trialOrder } from "./trialOrder";

/** `failed` means that the run is over and some trials are missing. */
export type RunState = "running" | "paused" | "finished" | "cancelled" | "failed";

export interface RunOptions {
  paused?: boolean;
  speed?: Speed;
  /** The combination whose first trial is kept alive. Without it, no trial is. */
  focus?: number;
}

/** An experiment under way on the workers. Whoever makes one must `dispose` of it. */
export class Run {
  readonly link: string;
  readonly state = signal<RunState>("running");
  readonly speed = signal<Speed>("full");
  readonly focus = signal<FocusTrial>();
  /** Set while the focus trial of a run that is over is being watched again. The results stay as they are. */
  readonly replay = signal<"running" | "paused">();
  /** What Run and Pause act on: the replay if there is one, and otherwise the run. */
  readonly playState = computed(() => this.replay.value ?? this.state.value);
  /** While it is set, the run holds no worker, whatever its state. */
  readonly isSuspended = signal(true);
  /** What went wrong, in sentences for the user. */
  readonly problems = signal<string[]>([]);
  /** The learners' remarks on their first trials. */
  readonly notes = signal<ReadonlyMap<Combination, string[]>>(new Map());
  readonly code = new CodeOutput();
  /** The packed sources that wait for the user's consent. No trial of code starts while there are any. */
  readonly unallowedCode = computed(() =>
    this.outline.learners
      .filter(isCode)
      .flatMap((label) => settingOf(this.outline, sourceKey(label)) ?? [])
      .filter((packed) => !isAllowed(packed)),
  );
  readonly scores = new Scores((error) => this.reportProblem(messageOf(error)));
  /** Means across trials, for the charts. */
  readonly points = this.scores.points;
  readonly progress: Progress;
  private readonly queue: JobQueue<number>;
  private readonly givenUp = new Set<Combination>();

  constructor(
    readonly outline: Outline,
    { paused = false, speed = "full", focus }: RunOptions = {},
  ) {
    this.link = outline.experimentLink;
    this.progress = new Progress(outline.trials * outline.combinations.length);
    this.state.value = paused || this.unallowedCode.peek().length > 0 ? "paused" : "running";
    this.speed.value = speed;
    const jobs = Array.from({ length: this.progress.jobCount }, (_, job) => job);
    this.queue = new JobQueue(jobs, {
      limit: () => (this.isStopped ? 0 : workerCount),
      jobOf: (job) =>
        this.progress.isDone(job) || this.givenUp.has(this.combinationOf(job)) ? undefined : this.trialJob(job),
      choose: trialOrder(outline.combinations),
    });
    this.queue.length.subscribe((length) => length === 0 && this.conclude());
    this.reactivate(focus);
  }

  static async open(link: string, options?: RunOptions): Promise<Run> {
    return new Run(await ask("readLink", link), options);
  }

  get over(): boolean {
    return this.state.value !== "running" && this.state.value !== "paused";
  }

  /** Whether the trials leave no core for drawing, so that every frame is at their cost. */
  get takesEveryCore(): boolean {
    const workers = Math.min(workerCount, this.progress.jobCount);
    return this.state.value === "running" && this.speed.value === "full" && workers >= navigator.hardwareConcurrency;
  }

  /** Resolves when the run is finished, cancelled or failed. */
  ended(): Promise<void> {
    return until(() => this.over);
  }

  pause(): void {
    if (this.replay.value) this.replay.value = "paused";
    if (!this.over) this.state.value = "paused";
  }

  /** For a click on a control that stands beside the code. */
  allowCode(): void {
    for (const packed of this.unallowedCode.peek()) allow(packed);
  }

  resume(): void {
    if (this.replay.value) this.replay.value = "running";
    if (this.over) return;
    this.progress.restartClock();
    this.state.value = "running";
  }

  /** Once the run is over, sets its focus trial going at the chosen speed: from the start, if that has finished. */
  startReplay(): void {
    const focus = this.focus.peek();
    if (!this.over || !focus || this.replay.peek()) return;
    batch(() => {
      this.replay.value = "running";
      if (focus.report.peek()?.finished || focus.retired.peek()) this.startFocus(focus.jobIndex);
    });
  }

  /** Pauses, and advances the focus trial by one row, simulation or iteration. */
  async step(): Promise<void> {
    this.startReplay();
    this.pause();
    const focus = this.focus.peek();
    // Whatever fails here fails again in the trial's own loop, which reports it.
    const report = await focus?.call("step", 1).catch(() => undefined);
    if (focus && report) this.record(focus.jobIndex, report, focus);
  }

  /** Stops all work. The results so far stay, and the focus trial still answers, unless it is code that may never return. */
  cancel(): void {
    const focus = this.focus.peek();
    if (focus?.isUnderWay && isCode(focus.combination.learner)) focus.retire();
    this.replay.value = undefined;
    if (!this.over) this.state.value = "cancelled";
  }

  /** Gives up every worker. The results stay, and the trials that were under way begin again after `reactivate`. */
  suspend(): void {
    this.isSuspended.value = true;
    this.replay.value = undefined;
    this.focus.peek()?.retire();
    this.focus.value = undefined;
  }

  reactivate(focus?: number): void {
    this.progress.restartClock();
    if (focus !== undefined) this.focusOn(focus);
    this.isSuspended.value = false;
  }

  dispose(): void {
    this.cancel();
    this.suspend();
  }

  /** The table that `psr run` prints, as far as it has come. */
  csv(): Promise<string> {
    return ask("resultsCsv", this.link, this.scores.rows);
  }

  /** Keeps the first trial of another combination alive. If that has been run before, it is run again. */
  focusOn(job: number): void {
    if (this.focus.peek()?.jobIndex !== job) this.startFocus(job);
  }

  combinationOf(job: number): Combination {
    const combination = this.outline.combinations[job % this.outline.combinations.length];
    if (!combination) throw new Error("The experiment has no combinations.");
    return combination;
  }

  private startFocus(job: number): void {
    this.focus.peek()?.retire();
    const focus = new FocusTrial(this.link, job, this.combinationOf(job));
    this.focus.value = focus;
    this.queue.startNow(job, this.focusJob(focus));
  }

  private get isStopped(): boolean {
    return this.over || this.isSuspended.value;
  }

  private awaitsConsent({ learner }: Combination): boolean {
    return isCode(learner) && this.unallowedCode.value.length > 0;
  }

  private trialJob(job: number): Job {
    const combination = this.combinationOf(job);
    const isLaterTrial = job >= this.outline.combinations.length;
    const runsCode = isCode(combination.learner);
    const waitsForFocus = () => isLaterTrial && this.speed.value !== "full" && this.focus.value?.isUnderWay;
    return {
      name: `${combination.learner} on ${combination.domain}`,
      // After a fault, a slice that was already sent would run the code again.
      pipelined: !runsCode,
      kind: runsCode ? () => import("../../engine/code/codeWorkers").then((m) => m.codeWorkers) : undefined,
      start: (worker) => {
        if (runsCode && !isLaterTrial) worker.onPrint = (printed) => this.code.print(combination, printed);
        return worker.call("startTrial", this.link, job);
      },
      slice: async (worker) => this.record(job, await worker.call("advance", SLICE_MS)),
      isPaused: () => this.state.value === "paused" || waitsForFocus() || this.awaitsConsent(combination),
      isCancelled: () => this.isStopped,
      onRestart: (notice) => this.reportProblem(notice),
      onFailure: (reason, cause) => {
        this.givenUp.add(combination);
        if (runsCode) this.code.fail(combination.learner, { ...reportOf(cause), message: reason });
        else this.reportProblem(reason);
      },
    };
  }

  /** It is not pipelined, so that a question waits for one slice at most. Once the run is over it catches up unasked. */
  private focusJob(focus: FocusTrial): Job {
    const { jobIndex: job } = focus;
    const trial = this.trialJob(job);
    return {
      ...trial,
      pipelined: false,
      start: async (worker) => {
        const [, report] = await Promise.all([trial.start(worker), worker.call("step", 0)]);
        this.record(job, report, focus);
        focus.worker.value = worker;
      },
      slice: async (worker) => {
        const speed = this.playState.value === "running" ? this.speed.value : "full";
        return focus.advance(worker, speed, (report) => this.record(job, report, focus));
      },
      isPaused: () =>
        this.awaitsConsent(focus.combination) ||
        (focus.report.value?.finished === false && ["paused", "cancelled"].includes(this.playState.value)),
      isCancelled: () => focus.retired.value,
      keep: (worker) => until(() => focus.retired.value || worker.failure.value),
      onFailure: (reason, cause) => {
        trial.onFailure(reason, cause);
        focus.retire();
      },
    };
  }

  private async conclude(): Promise<void> {
    await this.scores.flush();
    if (this.over || this.queue.length.peek() > 0) return;
    this.progress.publish();
    this.state.value = this.progress.jobsDone.peek() === this.progress.jobCount ? "finished" : "failed";
  }

  /** Takes in a job's report. A cancelled run's results stand still. */
  private record(job: number, report: Report, focus?: FocusTrial): Report {
    focus?.take(report);
    if (report.finished && focus && focus === this.focus.peek()) this.replay.value = undefined;
    if (this.over) return report;
    this.scores.add(report);
    this.progress.update(job, report.finished ? 1 : Math.min(report.progress, 0.999));
    const first = this.outline.combinations[job];
    if (first && String(this.notes.peek().get(first) ?? "") !== String(report.notes)) {
      this.notes.value = new Map(this.notes.peek()).set(first, report.notes);
    }
    return report;
  }

  reportProblem(problem: string): void {
    if (!this.problems.peek().includes(problem)) this.problems.value = [...this.problems.peek(), problem];
  }
}
