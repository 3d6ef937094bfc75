import { messageOf } from "../ui/format";
import type { ErrorReport } from "./generated/types";

const isRefusal = (error: unknown): error is ErrorReport => error instanceof Error && "decision" in error;

/** Any error as plain data, since `postMessage` drops the fields that the engine adds to an `Error`. */
export function reportOf(error: unknown): ErrorReport {
  const { key = null, line = null, decision = null } = isRefusal(error) ? error : {};
  return { message: messageOf(error), key, line, decision };
}
