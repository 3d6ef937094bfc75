import type { AnswerForm, AnswerMark, LearnerTask } from "../../../engine/generated/types";
import { formatNumber } from "../../../ui/format";

export const measureName = ({ measure }: LearnerTask) =>
  measure === "bits" ? "log loss in bits per step" : "offline error";

/** The author's own number, which rounding would change. */
export const thresholdOf = ({ atMost }: LearnerTask) => atMost.toLocaleString("en", { maximumSignificantDigits: 15 });

export function scoreInWords(form: AnswerForm, { score }: AnswerMark): string {
  if (form.kind !== "learner" || score === null) return "";
  const shown = score < 1e-9 ? formatNumber(score) : score.toLocaleString("en", { maximumSignificantDigits: 4 });
  return `The ${measureName(form.task)} is ${shown}.`;
}
