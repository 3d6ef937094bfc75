// The parts of the page that stand for the code box and for grading until their own code is needed.
import type { Outline } from "../../engine/generated/types";
import { isHidden } from "../../state/address";
import { chosenCode } from "../../state/choices";
import { isGradingOpen, worldsOf } from "../../state/code/graded";
import type { Run } from "../../state/runs/Run";
import { lazy } from "../../ui/lazy";

const Box = lazy(() => import("./CodeBox").then((m) => m.CodeBox));
const Grading = lazy(() => import("./Grading").then((m) => m.Grading));

export const showsCode = () => chosenCode().length > 0 && !chosenCode().some(isHidden);

export const CodeBox = ({ run }: { run?: Run }) => (showsCode() ? <Box run={run} /> : null);

export function GradingFold({ outline }: { outline: Outline }) {
  if (worldsOf(outline).length === 0) return null;
  return (
    <details
      class="grading"
      open={isGradingOpen.value}
      onToggle={(event) => (isGradingOpen.value = event.currentTarget.open)}
    >
      <summary>Score a program of your own, in any language</summary>
      {isGradingOpen.value && <Grading outline={outline} />}
    </details>
  );
}
