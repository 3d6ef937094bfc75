import type { HeldOutPart } from "../../engine/generated/types";
import { ask } from "../../engine/pool";
import { useAnswer } from "../../ui/useAnswer";
import type { FocusTrial } from "./FocusTrial";

/** What a trial on a log is scored on. The worker that checked its link has read the log already. */
export function useHeldOutPart(focus?: FocusTrial): HeldOutPart | undefined {
  const { value, stale } = useAnswer(async () => focus && ask("heldOutPart", focus.link, focus.jobIndex), [focus]);
  return stale ? undefined : (value ?? undefined);
}
