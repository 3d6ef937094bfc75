import { domainFacts, learnerOf, learnerTitle } from "../../engine/facts";
import type { Comparison } from "../../engine/types";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { counted } from "../../ui/format";
import { useAnswer } from "../../ui/useAnswer";
import { UnusedSteps } from "./UnusedSteps";
import "./verdict.css";

const lastSteps = (order: number) => (order === 1 ? "the last step" : `the last ${order} steps`);

function answerOf({ gain, memoryGain, memoryOrder }: Comparison, title: string): [answer: string, reason: string] {
  const memoryHelps = memoryGain.conclusion === "better";
  if (gain.needed === null) return ["Can't tell.", "Too few steps are held out."];
  if (gain.conclusion === "better")
    return ["Yes.", `${title} predicts this log better than simple memory, by more than chance.`];
  if (gain.conclusion === "unsure") {
    const known = memoryHelps ? `Remembering ${lastSteps(memoryOrder)} helps. ` : "";
    return ["Can't tell.", `${known}It would take a longer log to say whether ${title} does better.`];
  }
  if (memoryHelps)
    return [
      "The past helps, but simple memory does at least as well.",
      `${title} does no better than remembering ${lastSteps(memoryOrder)}.`,
    ];
  return memoryGain.conclusion === "no_better"
    ? ["No memory was found.", `Neither ${title} nor the last few steps do better than ignoring the past.`]
    : ["No.", `${title} does no better than simple memory. Whether the past helps at all is unclear.`];
}

function Finding({ figures, title }: { figures: Comparison; title: string }) {
  const { bits, memoryBits, memoryOrder, gain, heldOutSteps } = figures;
  const [answer, reason] = answerOf(figures, title);
  return (
    <>
      <p class="answer">
        <strong>{answer}</strong> {reason}
      </p>
      <p class="hint">
        On {counted(heldOutSteps, "held-out step")} its log loss is {bits.toFixed(3)} bits per step. Simple memory,
        which may ignore the actions, did best with {memoryOrder === 0 ? "no past step at all" : lastSteps(memoryOrder)}
        , and its log loss is {memoryBits.toFixed(3)}.
        {gain.needed !== null && ` To beat it clearly, a model's must be at least ${gain.needed.toFixed(3)} lower.`}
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
      <UnusedSteps {...focus.combination} />
      {value && !stale ? (
        <Finding figures={value} title={title} />
      ) : (
        <p class="muted">{stale || !ready ? waiting : (error ?? "The log is too short to hold any steps out.")}</p>
      )}
    </section>
  );
}
