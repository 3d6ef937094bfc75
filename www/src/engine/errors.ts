import { messageOf } from "../ui/format";
import type { ErrorReport } from "./generated/types";

const isRefusal = (error: unknown): error is ErrorReport => error instanceof Error && "questions" in error;

/** Any error as plain data, since `postMessage` drops the fields that the engine adds to an `Error`. */
export function reportOf(error: unknown): ErrorReport {
  const { key = null, line = null, questions = [] } = isRefusal(error) ? error : {};
  return { message: messageOf(error), key, line, questions };
}
