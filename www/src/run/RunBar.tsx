import type { ComponentChildren } from "preact";
import { Button } from "../ui/Button";
import { download } from "../ui/download";
import { counted, formatNumber, formatSeconds, messageOf } from "../ui/format";
import { Notice } from "../ui/Notice";
import type { Run, RunOptions, RunState } from "./Run";
import "./run.css";

const STATE_WORDS: Record<RunState, string> = {
  running: "Running",
  paused: "Paused",
  finished: "Finished",
  cancelled: "Cancelled",
  failed: "Stopped, with trials missing",
};

function progressWords(run: Run): string {
  const { jobsDone, jobCount, secondsLeft } = run.progress;
  const focus = run.focus.value;
  const report = focus?.report.value;
  const atFullSpeed = run.state.value === "running" && run.speed.value === "full";
  const counts =
    focus && report && !report.finished && jobsDone.value < jobCount
      ? `step ${formatNumber(report.steps)} / ${formatNumber(focus.combination.steps)}`
      : `${formatNumber(jobsDone.value)} / ${counted(jobCount, "run")}`;
  return atFullSpeed && secondsLeft.value ? `${counts}, about ${formatSeconds(secondsLeft.value)} left` : counts;
}

/** Holds the page's one `status` element, so a view shows one of these at a time. */
function RunStatus({ run, idle = "Starting" }: { run?: Run; idle?: string }) {
  return (
    <div class="run-status" data-state={run?.state.value}>
      <p>
        <strong role="status">{run ? STATE_WORDS[run.state.value] : idle}</strong>
        <span class="muted">{run && progressWords(run)}</span>
      </p>
      <progress aria-label="Progress" value={run?.progress.share.value ?? 0} max={1} />
    </div>
  );
}

interface Props {
  run?: Run;
  /** Starts the same experiment afresh. */
  restart: (options: RunOptions) => void;
  /** What the status says while there is no run. */
  idle?: string;
  children?: ComponentChildren;
}

/** Run, pause, step, reset and cancel, with the run's status. */
export function RunBar({ run, restart, idle, children }: Props) {
  const running = run?.state.value === "running";
  const toggle = () => {
    if (run?.over) restart({ paused: false });
    else if (running) run.pause();
    else run?.resume();
  };
  const step = () => (run?.over ? restart({ paused: true, stepping: true }) : run?.step());
  return (
    <div class="run-bar">
      <div class="row">
        <Button kind="primary" icon={running ? "pause" : "play"} disabled={!run} onClick={toggle}>
          {running ? "Pause" : "Run"}
        </Button>
        {run?.focus.value && (
          <Button icon="step" label="Step" title="Step: one row, simulation or iteration" onClick={step} />
        )}
        <Button
          icon="reset"
          label="Reset"
          title="Reset to step 0"
          disabled={!run}
          onClick={() => restart({ paused: true })}
        />
        <Button
          icon="stop"
          label="Cancel"
          title="Cancel, and keep the results so far"
          disabled={!run || run.over}
          onClick={() => run?.cancel()}
        />
        {children}
      </div>
      <RunStatus run={run} idle={idle} />
    </div>
  );
}

export function RunProblems({ run }: { run?: Run }) {
  return (
    <>
      {run?.problems.value.map((problem) => (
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
      (error) => runs[0]?.complain(messageOf(error)),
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
