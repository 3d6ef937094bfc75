import { useMemo } from "preact/hooks";
import type { AnalysisState } from "../../engine/generated/types";
import { askAboutAnalysis } from "../../engine/pool";
import { useLatestAnswer } from "../../ui/useLatestAnswer";
import type { LogAnalysis } from "./LogAnalysis";
import { stateNames } from "./stateNames";

/**
 * What an analysis has found so far, with at most so many states. `state` is what those findings were worked out from,
 * so that figures and files that are asked for with it agree with them.
 */
export function useFindings(analysis: LogAnalysis, states: number | null) {
  const [{ key, link }, results, names] = [analysis, analysis.results.value, stateNames.value];
  const wanted: AnalysisState = useMemo(
    () => ({ key, link, results: results ?? [], states, names }),
    [key, results, states, names],
  );
  const { value, error } = useLatestAnswer(
    async () => ({ state: wanted, findings: await askAboutAnalysis("findings", wanted) }),
    [wanted],
  );
  const own = value?.state.key === key ? value : undefined;
  const isFinished = analysis.isFinished.value && own?.state.results === results;
  return { ...own, isFinished, problem: analysis.problem.value ?? error };
}
