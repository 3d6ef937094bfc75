import { edit, isFixed } from "../../state/address";
import { sweptKeys } from "../../state/choices";
import { fileNamed } from "../../state/files/files";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { useHeldOutPart } from "../../state/runs/useHeldOutPart";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { Notice } from "../../ui/Notice";

/** Says so if a run on the user's log trains on less of it than it may. */
export function UnusedSteps({ focus }: { focus: FocusTrial }) {
  const { domain, steps } = focus.combination;
  const most = useHeldOutPart(fileNamed(domain) && focus)?.trainingSteps;
  if (!most || steps >= most) return null;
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
