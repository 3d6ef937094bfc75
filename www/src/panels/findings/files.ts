// What can be saved from an analysis. Each file is of the states that are shown, with their names.
import type { AnalysisFile, AnalysisState } from "../../engine/generated/types";
import { askAboutAnalysis } from "../../engine/pool";
import { runFileAction } from "../../state/files/runFileAction";
import { download } from "../../ui/download";
import { stemOf } from "../../ui/format";

const TYPES: Record<AnalysisFile, [ending: string, type: string]> = {
  report: ["html", "text/html"],
  model: ["json", "application/json"],
  states: ["csv", "text/csv"],
  simulated: ["csv", "text/csv"],
};

export const fileNameOf = (domain: string, file: AnalysisFile) => `${stemOf(domain)}-${file}.${TYPES[file][0]}`;

export const saveFile = (domain: string, state: AnalysisState, file: AnalysisFile) =>
  runFileAction(async () =>
    download(fileNameOf(domain, file), await askAboutAnalysis("analysisFile", state, file), TYPES[file][1]),
  );
