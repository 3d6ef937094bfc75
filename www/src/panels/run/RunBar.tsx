import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { awaitsEngine, engineFailure } from "../../state/address";
import type { Run, RunOptions, RunState } from "../../state/runs/Run";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { counted, formatNumber, formatSeconds, messageOf } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { afterTyping, useAsPressed } from "../../ui/press";
import { CodeConsent } from "./CodeConsent";
import "./run-bar.css";

const STATE_WORDS: Record<RunState, string> = {
  running: "Running",
  paused: "Paused",
  finished: "Finished",
  cancelled: "Cancelled",
  failed: "Stopped, with trials missing",
};

interface ProgressCounts {
  jobCount: number;
  jobsDone: ReadonlySignal<number>;
  share: ReadonlySignal<number>;
  secondsLeft: ReadonlySignal<number | undefined>;
}

function progressWords(run: Run, { jobsDone, jobCount, secondsLeft }: ProgressCounts): string {
  const focus = run.focus.value;
  const report = focus?.report.value;
  const atFullSpeed = run.state.value === "running" && run.speed.value === "full";
  const step = `step ${formatNumber(report?.steps ?? 0)} / ${formatNumber(focus?.combination.steps)}`;
  if (run.replay.value) return `replay: ${step}`;
  const counts =
    report && !report.finished && !run.over && jobsDone.value < jobCount
      ? step
      : `${formatNumber(jobsDone.value)} / ${counted(jobCount, "run")}`;
  return atFullSpeed && secondsLeft.value ? `${counts}, about ${formatSeconds(secondsLeft.value)} left` : counts;
}

function idleWords(refused?: boolean): string {
  if (refused || engineFailure.value) return "Not run";
  return awaitsEngine.value ? "Loading the engine…" : "Starting";
}

/** Holds the page's one `status` element, so a view shows one of these at a time. */
function RunStatus({ run, refused, progress = run?.progress }: Pick<Props, "run" | "refused" | "progress">) {
  return (
    <div class="run-status" data-state={run?.state.value}>
      <p>
        <strong role="status">{run ? STATE_WORDS[run.state.value] : idleWords(refused)}</strong>
        <span class="muted">{run && progress && progressWords(run, progress)}</span>
      </p>
      <progress aria-label="Progress" value={progress?.share.value ?? 0} max={1} />
    </div>
  );
}

interface Props {
  run?: Run;
  /** Starts the same experiment afresh. */
  restart: (options: RunOptions) => void;
  /** There is no run, and none is on its way. */
  refused?: boolean;
  /** Its runs have no trial in focus, and so cannot be stepped. */
  unfocused?: boolean;
  /** The progress to show, where the run is one of several. */
  progress?: ProgressCounts;
  children?: ComponentChildren;
}

/** Run, pause, step, reset and cancel, with the run's status. */
export function RunBar({ run, restart, refused, unfocused, progress, children }: Props) {
  const running = useAsPressed(run?.playState.value === "running");
  // A value that was typed just before a press starts a new run, and the press is meant for that one.
  const latest = useRef({ run, restart });
  latest.current = { run, restart };
  const command = (act: (run: Run, restart: Props["restart"]) => unknown) => () =>
    afterTyping(() => latest.current.run && act(latest.current.run, latest.current.restart));
  const toggle = command((run, restart) => {
    if (!running) run.allowCode();
    if (running) run.pause();
    else if (run.over && !run.replay.value) restart({ paused: false });
    else run.resume();
  });
  return (
    <div class="run-bar">
      <div class="row">
        <Button kind="primary" icon={running ? "pause" : "play"} disabled={!run} onClick={toggle}>
          {running ? "Pause" : "Run"}
        </Button>
        {!unfocused && (
          <Button
            icon="step"
            label="Step"
            title="Step: one row, simulation or iteration"
            disabled={!run?.focus.value || run.unallowedCode.value.length > 0}
            onClick={command((run) => run.step())}
          />
        )}
        <Button
          icon="reset"
          label="Reset"
          title="Reset to step 0"
          disabled={!run}
          onClick={command((_, restart) => restart({ paused: true }))}
        />
        <Button
          icon="stop"
          label="Cancel"
          title="Cancel, and keep the results so far"
          disabled={!run || (run.over && !run.replay.value)}
          onClick={command((run) => run.cancel())}
        />
        {children}
      </div>
      <RunStatus run={run} refused={refused} progress={progress} />
    </div>
  );
}

/** Why a learner is missing from the results, and what went wrong on the way. The code box shows its own faults. */
export function RunProblems({ run, codeInView }: { run?: Run; codeInView?: boolean }) {
  const faults = codeInView ? [] : [...(run?.code.faults.value.values() ?? [])];
  const problems = [...(run?.problems.value ?? []), ...faults.map(({ message }) => message)];
  return (
    <>
      {run && <CodeConsent run={run} codeInView={codeInView} />}
      {run?.outline.leftOut.map((reason) => (
        <Notice key={reason}>{reason}</Notice>
      ))}
      {problems.map((problem) => (
        <Notice key={problem} problem>
          {problem}
        </Notice>
      ))}
    </>
  );
}

/** Saves the results table of a run, or the tables of several under one header. */
export function DownloadCsv({ run = [] }: { run?: Run | Run[] }) {
  const runs = [run].flat();
  const join = (tables: string[]) =>
    tables.map((table, index) => table.slice(index && table.indexOf("\n") + 1)).join("");
  const save = () =>
    Promise.all(runs.map((one) => one.csv())).then(
      (tables) => download("psr-results.csv", join(tables), "text/csv"),
      (error) => runs[0]?.reportProblem(messageOf(error)),
    );
  return (
    <Button
      icon="download"
      title="Every trial and checkpoint, as psr run prints them"
      disabled={runs.every(({ points }) => points.value.length === 0)}
      onClick={save}
    >
      Download CSV
    </Button>
  );
}
