import { useEffect } from "preact/hooks";
import { sourceKey } from "../../engine/links";
import { ask } from "../../engine/pool";
import { address, linkValue } from "../../state/address";
import { chosenCode } from "../../state/choices";
import { isAllowed } from "../../state/code/kept";
import type { Run } from "../../state/runs/Run";
import { useRun } from "../../state/runs/useRun";
import { useAnswer } from "../../ui/useAnswer";

const mayRun = (label: string) => isAllowed(linkValue(sourceKey(label)) ?? "");

/**
 * The leaderboard's run of the code that the playground has run. It is apart from the built-in learners' run, so that
 * an edit reruns nothing else, but it pauses and ends with that.
 */
export function useOwnEntry(builtIn?: Run): Run | undefined {
  const link = builtIn && chosenCode().length > 0 && chosenCode().every(mayRun) ? address.value : undefined;
  // Code that the playground refuses has its message there.
  const { value: entry } = useAnswer(async () => link && ask("leaderboardEntry", link), [link]);
  const { run, restart } = useRun(entry ?? undefined);
  const state = builtIn?.state.value;
  useEffect(() => {
    if (state === "paused") run?.pause();
    else if (state === "cancelled") run?.cancel();
    else if (state === "running" && run?.state.peek() === "cancelled") restart({});
    else run?.resume();
  }, [run, state]);
  return run;
}
