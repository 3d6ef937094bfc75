import { openLink } from "../../state/address";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";

/** Why the link runs nothing, and a way out. */
export function Refusal({ reason }: { reason: string }) {
  return (
    <div class="stack refused">
      <h2>This experiment cannot run</h2>
      <Notice problem>{reason}</Notice>
      <div class="row">
        <Button onClick={() => openLink("#")}>Open the first experiment</Button>
      </div>
    </div>
  );
}
