import { edit, openLink } from "../app/address";
import { learnerTitle } from "../engine/facts";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { chosenLearners, removeLearner } from "./choices";

/** Why the link runs nothing, and the ways out. */
export function Refusal({ reason }: { reason: string }) {
  const unable = chosenLearners().find((label) => reason.startsWith(`${label} cannot run on`));
  return (
    <div class="stack refused">
      <h2>This experiment cannot run</h2>
      <Notice problem>{reason}</Notice>
      <div class="row">
        {unable && reason.includes("episode_length") && (
          <Button kind="primary" onClick={() => edit({ episode_length: 10 })}>
            Restart the world every 10 steps
          </Button>
        )}
        {unable && (
          <Button
            kind="primary"
            onClick={() =>
              edit(() => ({ ...removeLearner(unable), ...(chosenLearners().length === 1 && { learner: "markov" }) }))
            }
          >
            Go on without {learnerTitle(unable)}
          </Button>
        )}
        <Button onClick={() => openLink("#v=1")}>Open the first experiment</Button>
      </div>
    </div>
  );
}
