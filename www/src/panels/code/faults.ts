import type { ErrorReport } from "../../engine/generated/types";

/** A prediction is refused after `predict` has returned, so that method's first line stands for it. */
export function lineOf({ line, message }: ErrorReport, text: string): number | null {
  if (line !== null || !message.includes("predict(")) return line;
  return 1 + text.split("\n").findLastIndex((line) => /^\s*(async\s+)?predict\s*\(/.test(line));
}
