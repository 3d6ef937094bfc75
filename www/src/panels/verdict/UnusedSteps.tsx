import type { Combination } from "../../engine/generated/types";
import { edit, isFixed } from "../../state/address";
import { sweptKeys } from "../../state/choices";
import { trainingStepsOf } from "../../state/files/examine";
import { fileNamed } from "../../state/files/files";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { useAnswer } from "../../ui/useAnswer";

/** Says so if a run on the user's log trains on less of it than it may. */
export function UnusedSteps({ domain, steps }: Combination) {
  const log = fileNamed(domain);
  const { value: most, stale } = useAnswer(async () => log && trainingStepsOf(log), [log]);
  if (stale || !most || steps >= most) return null;
  return (
    <Notice>
      <div class="row apart">
        This run trains on only {formatNumber(steps)} of the {formatNumber(most)} steps that it may use.
        {!isFixed("steps") && !sweptKeys().includes("steps") && (
          <Button onClick={() => edit({ steps: most })}>Use them all</Button>
        )}
      </div>
    </Notice>
  );
}
