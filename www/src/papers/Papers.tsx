import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { edit, linkValue, reading } from "../app/address";
import { Guarded } from "../app/Guarded";
import { domainTitle, learnerTitle } from "../engine/facts";
import { listOf, settingOf } from "../engine/links";
import type { Run } from "../run/Run";
import { DownloadCsv, RunBar, RunProblems } from "../run/RunBar";
import { Notice } from "../ui/Notice";
import { Segmented } from "../ui/Segmented";
import { Rerun } from "./Rerun";
import { type Size, STUDIES, type Study } from "./studies";
import "./papers.css";

/** The latest rerun of each study. It outlives the view, so that a long one is not lost to a glance elsewhere. */
const reruns = signal<Record<string, { size: Size; rerun: Rerun }>>({});

function start(study: Study, size: Size, paused: boolean): void {
  reruns.peek()[study.name]?.rerun.dispose();
  reruns.value = { ...reruns.peek(), [study.name]: { size, rerun: new Rerun(study.links(size), paused) } };
}

/** Only the study on show takes the device's time. */
function bringForward(study: Study, size: Size): void {
  for (const [name, { rerun }] of Object.entries(reruns.peek())) if (name !== study.name) rerun.pause();
  if (reruns.peek()[study.name]?.size !== size) start(study, size, linkValue("paused") === "1");
}

function PlaygroundLinks({ runs }: { runs: Run[] }) {
  const nameOf = ({ outline }: Run) => {
    const [domains, learners] = [listOf(settingOf(outline, "domain")), listOf(settingOf(outline, "learner"))];
    return domains.length === 1
      ? domains.map(domainTitle)
      : learners.length === 1
        ? learners.map(learnerTitle)
        : "the eight worlds";
  };
  return (
    <p class="row hint">
      Open in the playground:
      {runs.map((run) => (
        <a key={run.link} href={run.outline.link}>
          {nameOf(run)}
        </a>
      ))}
    </p>
  );
}

export function Papers() {
  const study = STUDIES.find(({ name }) => name === linkValue("study")) ?? STUDIES[0];
  const size: Size = linkValue("size") === "full" ? "full" : "quick";
  const accepted = reading.value?.outline !== undefined;
  useLayoutEffect(() => {
    if (accepted) bringForward(study, size);
  }, [study, size, accepted]);

  const held = reruns.value[study.name];
  const rerun = held?.size === size ? held.rerun : undefined;
  const [runs, current] = [rerun?.runs.value ?? [], rerun?.current.value];
  const refusal = rerun?.refusal.value;
  return (
    <div class="papers stack">
      <Guarded name="study">
        <Segmented
          label="Study"
          options={STUDIES.map(({ name, tab }) => ({ value: name, label: tab }))}
          value={study.name}
          onChange={(name) => edit({ study: name, size: reruns.value[name]?.size })}
        />
      </Guarded>
      <section class="card stack">
        <h1>{study.title}</h1>
        <p class="prose muted">{study.about}</p>
        <div class="papers-controls">
          <RunBar
            run={current}
            restart={({ paused = false }) => start(study, size, paused)}
            idle={refusal || reading.value?.refusal ? "Not run" : undefined}
          >
            {current && runs.length > 1 && !current.over && (
              <span class="hint">
                Part {runs.indexOf(current) + 1} of {runs.length}
              </span>
            )}
          </RunBar>
          <Guarded name="size">
            <Segmented
              label="Size"
              options={Object.entries(study.sizes).map(([value, label]) => ({ value, label }))}
              value={size}
              onChange={(chosen) => edit({ size: chosen })}
            />
          </Guarded>
          <DownloadCsv run={runs} />
        </div>
        {refusal && <Notice problem>{refusal}</Notice>}
        {runs.map((run) => (
          <RunProblems key={run.link} run={run} />
        ))}
        {runs.length > 0 && (
          <>
            <study.Results runs={runs} />
            <PlaygroundLinks runs={runs} />
          </>
        )}
      </section>
    </div>
  );
}
