import { useLayoutEffect } from "preact/hooks";
import { domainTitle } from "../../engine/facts";
import { listOf, settingOf } from "../../engine/links";
import { Restrictable } from "../../panels/Restrictable";
import { DownloadCsv, RunBar, RunProblems } from "../../panels/run/RunBar";
import { checkedLink, edit, isFixed, linkValue, withRestrictions } from "../../state/address";
import type { Run } from "../../state/runs/Run";
import { Notice } from "../../ui/Notice";
import { Segmented } from "../../ui/Segmented";
import { type Size, STUDIES, type Study } from "./studies";
import { lastSize, lastStudy, restart, runsOf, showStudy } from "./studyRuns";
import "./papers.css";

function PlaygroundLinks({ runs }: { runs: Run[] }) {
  const nameOf = ({ outline }: Run) => {
    const domains = listOf(settingOf(outline, "domain"));
    return domains.length === 1 ? domains.map(domainTitle) : "the eight worlds";
  };
  return (
    <p class="row hint">
      Open in the playground:
      {runs.map((run) => (
        <a key={run.link} href={withRestrictions(run.outline.link)}>
          {nameOf(run)}
        </a>
      ))}
    </p>
  );
}

const studyNamed = (name?: string) => STUDIES.find((study) => study.name === name) ?? STUDIES[0];

/** An address that names no study or size leads back to the one that was on show last. */
function addressed(): { study: Study; size: Size; named: boolean } {
  const [name, size] = [linkValue("study"), linkValue("size")];
  if (!name && !size) return { study: lastStudy(), size: lastSize(lastStudy()), named: false };
  return { study: studyNamed(name), size: size === "full" ? "full" : "quick", named: true };
}

export function Papers() {
  const { study, size, named } = addressed();
  const accepted = checkedLink.value?.outline !== undefined;
  useLayoutEffect(() => {
    if (!accepted) return;
    showStudy(study, size, linkValue("paused") === "1");
    // So that Share, and Back to this entry, give what is on show now.
    if (!named) edit({ study: study.name, size }, { replace: true });
  }, [study, size, named, accepted]);

  const sequence = runsOf(study, size);
  const [runs, current] = [sequence?.runs.value ?? [], sequence?.current.value];
  const refusal = sequence?.refusal.value;
  return (
    <div class="papers stack">
      <Restrictable name="study">
        <Segmented
          label="Study"
          options={STUDIES.map(({ name, tab }) => ({ value: name, label: tab }))}
          value={study.name}
          onChange={(name) => edit({ study: name, size: lastSize(studyNamed(name)) })}
        />
      </Restrictable>
      <section class="card stack">
        <h1>{study.title}</h1>
        <p class="prose muted">{study.about}</p>
        <div class="papers-controls">
          <RunBar
            run={current}
            restart={({ paused = false }) => restart(study, size, paused)}
            idle={refusal || checkedLink.value?.refusal ? "Not run" : undefined}
            progress={sequence?.progress.value}
          />
          <Restrictable name="size">
            <Segmented
              label="Size"
              options={Object.entries(study.sizes).map(([value, label]) => ({ value, label }))}
              value={size}
              onChange={(chosen) => edit({ size: chosen })}
            />
          </Restrictable>
          <DownloadCsv run={runs} />
        </div>
        {refusal && <Notice problem>{refusal}</Notice>}
        {runs.map((run) => (
          <RunProblems key={run.link} run={run} />
        ))}
        {runs.length > 0 && (
          <>
            <study.Results runs={runs} />
            {!isFixed("views") && <PlaygroundLinks runs={runs} />}
          </>
        )}
      </section>
    </div>
  );
}
