import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Claim, StudyText } from "../../engine/generated/types";
import { changeLink, pairsOf, valuesOf } from "../../engine/links";
import { Restrictable } from "../../panels/Restrictable";
import { ResultCharts } from "../../panels/results/ResultCharts";
import { DownloadCsv, RunBar, RunProblems } from "../../panels/run/RunBar";
import { checkedLink, edit, isFixed, linkAside, linkValue, withRestrictions } from "../../state/address";
import { manualLink } from "../../state/manualLink";
import { resultsOf } from "../../state/results";
import { Notice } from "../../ui/Notice";
import { NO_CLAIM, Verdict } from "./ClaimList";
import { restart, runsOf, showRerun } from "./studyRuns";

/** One claim, with the experiment that shows it. */
export function ClaimCard({ claim, study }: { claim: Claim; study: StudyText }) {
  const repair = linkValue("repair") === "1" ? claim.repair : null;
  const link = changeLink(claim.link, Object.fromEntries(pairsOf(repair?.changes ?? "")));
  const rerun = { study: claim.study, link };
  const accepted = checkedLink.value?.outline !== undefined;
  useLayoutEffect(() => {
    if (accepted) showRerun(rerun, linkValue("paused") === "1");
  }, [link, accepted]);
  const [card, title] = [useRef<HTMLElement>(null), useRef<HTMLHeadingElement>(null)];
  useEffect(() => {
    // On a narrow screen the button that led here lies below this card.
    const isAbove = (card.current?.getBoundingClientRect().top ?? 0) < 0;
    if (isAbove) card.current?.scrollIntoView();
    title.current?.focus({ preventScroll: true });
  }, []);

  const sequence = runsOf(rerun);
  const [run, refusal] = [sequence?.current.value, sequence?.refusal.value];
  return (
    <section ref={card} class="card stack claim-card" aria-label="The claim">
      {!isFixed("claims") && (
        <a class="hint" href={linkAside({ ...NO_CLAIM, study: claim.study })}>
          Back to {study.tab}
        </a>
      )}
      <h1 ref={title} tabIndex={-1}>
        <span class="muted">The paper says: </span>
        {claim.says}
      </h1>
      <p class="prose">
        <Verdict claim={claim} /> {claim.finding}
      </p>
      {claim.repair && (
        <Restrictable name="repair">
          <div class="prose">
            <label class="checkbox repair">
              <input
                type="checkbox"
                role="switch"
                checked={repair !== null}
                aria-checked={repair !== null}
                onChange={(event) => edit({ repair: event.currentTarget.checked ? 1 : undefined })}
              />
              <span>
                <strong>Apply the repair:</strong> {claim.repair.title}
              </span>
            </label>
            {repair && <p>{repair.finding}</p>}
          </div>
        </Restrictable>
      )}
      <div class="papers-controls">
        <RunBar
          run={run}
          restart={({ paused = false }) => restart(rerun, paused)}
          refused={Boolean(refusal || checkedLink.value?.refusal)}
          unfocused
        />
        <DownloadCsv run={run} />
      </div>
      {refusal && <Notice problem>{refusal}</Notice>}
      <RunProblems run={run} />
      {run && (
        <ResultCharts
          results={resultsOf(run.outline, run.points.value)}
          measure={valuesOf(link).get("measure")}
          empty="Waiting for results…"
        />
      )}
      {!isFixed("views") && (
        <p class="row hint claim-links">
          <a href={withRestrictions(link)}>Open in the playground</a>
          <a href={manualLink(...claim.manual)}>The full measurements, in the manual</a>
        </p>
      )}
    </section>
  );
}
