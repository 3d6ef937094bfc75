import { domainFacts, learnerOf, learnerTitle } from "../engine/facts";
import type { FocusTrial } from "../run/FocusTrial";
import { counted, formatNumber } from "../ui/format";
import { useAnswer } from "../ui/useAnswer";
import type { Comparison } from "./types";
import "./data.css";

function conclusion({ bits, memoryBits, margin }: Comparison, title: string): [answer: string, reason: string] {
  if (margin === null) return ["Too early to say.", "The log is too short to tell them apart."];
  const gap = memoryBits - bits;
  if (Math.abs(gap) <= Math.max(margin, 1e-4))
    return ["No.", `${title} does about as well as simple memory: the gap could be chance.`];
  return gap > 0
    ? ["Yes.", `${title} predicts this log better than simple memory, by more than chance.`]
    : ["No.", `Simple memory predicts this log better than ${title}, by more than chance.`];
}

function Finding({ figures, title }: { figures: Comparison; title: string }) {
  const { bits, memoryBits, memoryOrder, margin, heldOutSteps, novelSteps } = figures;
  const [answer, reason] = conclusion(figures, title);
  const memory =
    memoryOrder === 0 ? "no past step at all" : memoryOrder === 1 ? "the last step" : `the last ${memoryOrder} steps`;
  return (
    <>
      <p class="answer">
        <strong>{answer}</strong> {reason}
      </p>
      <p class="hint">
        On {counted(heldOutSteps, "held-out step")} it loses {bits.toFixed(3)} bits per step. Simple memory did best
        with {memory}, and loses {memoryBits.toFixed(3)}.
        {Boolean(margin) && ` Chance accounts for a gap of up to ${margin?.toFixed(3)}, at 95% confidence.`}
        {novelSteps > 0 &&
          ` ${formatNumber(novelSteps)} of those steps had an action or observation that training never showed.`}
      </p>
    </>
  );
}

/** Says whether the focus trial's model beats simple memory. It draws nothing unless the trial is on a log. */
export function Verdict({ focus }: { focus: FocusTrial }) {
  const { domain, learner } = focus.combination;
  const onLog = domainFacts(domain)?.simulated === false;
  const isMemory = learnerOf(learner)?.name === "markov";
  const ready = onLog && !isMemory && Boolean(focus.report.value?.finished);
  const { value, error, stale } = useAnswer(async () => (ready ? focus.call("comparison") : undefined), [focus, ready]);
  if (!onLog) return null;
  const title = learnerTitle(learner);
  const waiting = isMemory
    ? `${title} is the simple memory. Choose another learner to compare with it.`
    : `The answer comes when ${title} has finished.`;
  return (
    <section class="card stack verdict" aria-label="Verdict" aria-live="polite">
      <h2>Does the model beat simple memory?</h2>
      {value && !stale ? (
        <Finding figures={value} title={title} />
      ) : (
        <p class="muted">{stale || !ready ? waiting : (error ?? "The log is too short to hold any steps out.")}</p>
      )}
    </section>
  );
}
