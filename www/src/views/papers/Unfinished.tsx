import { resultsOf, trialsDone } from "../../state/results";
import type { Run } from "../../state/runs/Run";
import { Notice } from "../../ui/Notice";

/** Says how many trials are behind a table, until all are. */
export function Unfinished({ runs }: { runs: Run[] }) {
  const parts = runs.map((run) => resultsOf(run.outline, run.points.value));
  const unfinished = parts.find((part) => trialsDone(part).unfinished);
  if (!unfinished) return null;
  const alike = parts.filter(({ trials }) => trials === unfinished.trials);
  const [combinations, points] = [alike.flatMap((part) => part.combinations), alike.flatMap((part) => part.points)];
  return <Notice>These figures are {trialsDone({ ...unfinished, combinations, points }).words}.</Notice>;
}
