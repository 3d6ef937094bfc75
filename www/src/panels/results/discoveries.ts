import type { ChartData } from "../../charts/types";
import { resultsOf } from "../../state/results";
import type { Run } from "../../state/runs/Run";
import { lineStyles } from "./curves";

/** The steps at which the focus trial chose its core tests. */
export function discoveryMarkers(run: Run, domain: string): ChartData["markers"] {
  const focus = run.focus.value;
  if (focus?.combination.domain !== domain) return [];
  const { colour } = lineStyles(resultsOf(run.outline, []), true)(focus.combination);
  return focus.coreTests.value.flatMap(({ step, words }) =>
    step ? { x: step, label: `Trial 1 chose “${words}”`, colour } : [],
  );
}
