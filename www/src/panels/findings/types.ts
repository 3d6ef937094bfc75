import type { AnalysisState, Findings, StateFindings } from "../../engine/generated/types";
import type { LogAnalysis } from "../../state/analyses/LogAnalysis";

/** What a tab of an analysis is given, once there are states to show. */
export interface Shown {
  analysis: LogAnalysis;
  state: AnalysisState;
  findings: Findings;
  states: StateFindings;
}
