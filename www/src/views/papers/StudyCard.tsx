import type { FunctionComponent } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { domainTitle } from "../../engine/facts";
import type { Study, StudySize, StudyText } from "../../engine/generated/types";
import { changeLink } from "../../engine/links";
import { Restrictable } from "../../panels/Restrictable";
import { DownloadCsv, RunBar, RunProblems } from "../../panels/run/RunBar";
import { checkedLink, edit, isFixed, linkValue, withRestrictions } from "../../state/address";
import type { Run } from "../../state/runs/Run";
import { Notice } from "../../ui/Notice";
import { Segmented } from "../../ui/Segmented";
import { Figure2005, Figure2016 } from "./Figures";
import { Leaderboard } from "./Leaderboard";
import { restart, runsOf, showRerun } from "./studyRuns";
import { Table2005 } from "./Table2005";
import { useOwnEntry } from "./useOwnEntry";

const RESULTS: Record<Study, FunctionComponent<{ runs: Run[]; size: StudySize }>> = {
  "table-2005": Table2005,
  "figure-2005": Figure2005,
  "figure-2016": Figure2016,
  leaderboard: Leaderboard,
};

function PlaygroundLinks({ runs, study: { measure } }: { runs: Run[]; study: StudyText }) {
  const nameOf = ({ outline: { domains } }: Run) =>
    domains.length === 1 ? domains.map(domainTitle) : "the eight worlds";
  return (
    <p class="row hint">
      Open in the playground:
      {runs.map((run) => (
        <a key={run.link} href={withRestrictions(changeLink(run.link, { measure: measure ?? undefined }))}>
          {nameOf(run)}
        </a>
      ))}
    </p>
  );
}

/** A table or figure, rerun. `named` says that the address names it. */
export function StudyCard({ text, size, named }: { text: StudyText; size: StudySize; named: boolean }) {
  const [study, Results] = [text.name, RESULTS[text.name]];
  const accepted = checkedLink.value?.outline !== undefined;
  useLayoutEffect(() => {
    if (!accepted) return;
    showRerun({ study, size }, linkValue("paused") === "1");
    // So that Share, and Back to this entry, give what is on show now.
    if (!named) edit({ study, size }, { replace: true });
  }, [study, size, named, accepted]);

  const sequence = runsOf({ study, size });
  const [builtIn, latest] = [sequence?.runs.value, sequence?.current.value];
  const own = useOwnEntry(study === "leaderboard" ? latest : undefined);
  const current = latest?.over && own && !own.over ? own : latest;
  const runs = useMemo(() => (builtIn?.length && own ? [...builtIn, own] : (builtIn ?? [])), [builtIn, own]);
  const refusal = sequence?.refusal.value;
  return (
    <section class="card stack">
      <h1>{text.title}</h1>
      <p class="prose muted">{text.about}</p>
      <div class="papers-controls">
        <RunBar
          run={current}
          restart={({ paused = false }) => restart({ study, size }, paused)}
          refused={Boolean(refusal || checkedLink.value?.refusal)}
          unfocused
          progress={sequence?.progress.value}
        />
        <Restrictable name="size">
          <Segmented
            label="Size"
            options={(["quick", "full"] as const).map((value) => ({ value, label: text[value] }))}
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
          <Results runs={runs} size={size} />
          {!isFixed("views") && <PlaygroundLinks runs={builtIn ?? []} study={text} />}
        </>
      )}
    </section>
  );
}
