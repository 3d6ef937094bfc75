import { messageOf } from "../../ui/format";
import { fileProblems, reportProblem } from "./files";

/** Loads the code that deals with files, and reports whatever goes wrong in `work`. */
export function runFileAction(work: (actions: typeof import("./actions")) => Promise<unknown>): Promise<unknown> {
  fileProblems.value = [];
  return import("./actions").then(work).catch((error) => reportProblem(messageOf(error)));
}

export const openFiles = (chosen: File[]) => runFileAction((actions) => actions.openFiles(chosen));
