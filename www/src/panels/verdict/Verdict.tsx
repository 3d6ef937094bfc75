import { domainFacts, learnerTitle } from "../../engine/facts";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { useAnswer } from "../../ui/useAnswer";
import { UnusedSteps } from "./UnusedSteps";
import "./verdict.css";

/** Says whether the focus trial's model beats simple memory. It draws nothing unless the trial is on a log. */
export function Verdict({ focus }: { focus: FocusTrial }) {
  const { domain, learner } = focus.combination;
  const onLog = domainFacts(domain)?.simulated === false;
  const ready = onLog && Boolean(focus.report.value?.finished);
  const { value, error, stale } = useAnswer(async () => (ready ? focus.call("verdict") : null), [focus, ready]);
  if (!onLog) return null;
  const verdict = stale ? null : value;
  return (
    <section class="card stack verdict" aria-label="Verdict" aria-live="polite">
      <h2>Does the model beat simple memory?</h2>
      <UnusedSteps focus={focus} />
      {verdict?.answer ? (
        <>
          <p class="answer">
            <strong>{verdict.answer}</strong> {verdict.reason}
          </p>
          <p class="hint">{verdict.figures}</p>
        </>
      ) : (
        <p class="muted">
          {verdict?.reason ?? error ?? `The answer comes when ${learnerTitle(learner)} has finished.`}
        </p>
      )}
    </section>
  );
}
