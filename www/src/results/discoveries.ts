import type { ChartData } from "../charts/types";
import { listOf, settingOf } from "../engine/links";
import type { Run } from "../run/Run";
import { stylesFor } from "./learnerStyles";

/** The steps at which the focus trial chose its core tests. */
export function discoveryMarkers(run: Run, domain: string): ChartData["markers"] {
  const focus = run.focus.value;
  if (focus?.combination.domain !== domain) return [];
  const { colour } = stylesFor(listOf(settingOf(run.outline, "learner")))(focus.combination.learner);
  return focus.coreTests.value.flatMap(({ step, words }) =>
    step ? { x: step, label: `Trial 1 chose “${words}”`, colour } : [],
  );
}
