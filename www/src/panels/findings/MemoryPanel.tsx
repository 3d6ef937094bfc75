import { useMemo } from "preact/hooks";
import { valuesOf } from "../../engine/links";
import { userSources } from "../../engine/pool";
import { analysisOf } from "../../state/analyses/analyses";
import { useFindings } from "../../state/analyses/useFindings";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import type { Run } from "../../state/runs/Run";
import { Notice } from "../../ui/Notice";
import { UnusedSteps } from "../run/UnusedSteps";
import { Questions } from "./Questions";

function Answers({ domain, seed }: { domain: string; seed: string }) {
  const analysis = useMemo(() => analysisOf(domain, seed), [domain, seed, userSources.value.get(domain)]);
  const { findings, problem } = useFindings(analysis, null);
  return problem ? <Notice problem>{problem}</Notice> : findings && <Questions findings={findings} />;
}

/** The answers of a log's analysis, beside a run on it. It waits for the run, so as not to slow it. */
export function MemoryPanel({ run, focus }: { run: Run; focus: FocusTrial }) {
  const { domain } = focus.combination;
  return (
    <section class="card stack" aria-label="The log's memory">
      <h2>Does the log have memory?</h2>
      <UnusedSteps focus={focus} />
      {run.state.value === "finished" ? (
        <Answers domain={domain} seed={valuesOf(run.link).get("seed") ?? "1"} />
      ) : (
        <p class="muted">The answers come when the run has finished.</p>
      )}
    </section>
  );
}
