import type { Assignment } from "../../../engine/generated/types";
import { useProgress } from "../../../state/homework/work";
import { counted } from "../../../ui/format";

/** How far the student has come, for a lesson's card in the list. */
export function Progress({ assignment }: { assignment: Assignment }) {
  const [progress, { length }] = [useProgress(assignment), assignment.questions];
  const answered = progress ? length - progress.unanswered.length : 0;
  if (length === 0) return null;
  if (!progress || answered === 0) return <p class="hint lesson-progress">{counted(length, "question")}</p>;
  return (
    <p class="hint lesson-progress">
      {answered} of {length} answered{progress.right > 0 && `, ${progress.right} right`}
      <progress aria-label="Questions answered" value={answered} max={length} />
    </p>
  );
}
