import { useRef } from "preact/hooks";
import { learnerTitle } from "../../engine/facts";
import type { Diagnosis } from "../../engine/generated/types";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { useVisibleAnswer } from "../../state/runs/useFocusAnswer";
import { counted } from "../../ui/format";
import { useOnScreen } from "../../ui/useOnScreen";
import { ErrorSplit } from "./ErrorSplit";
import { Mistakes } from "./Mistakes";
import "./why.css";

/** The diagnosis of the latest checkpoint. It is worked out once for each, and only while it can be seen. */
function useDiagnosis(focus: FocusTrial, onScreen: boolean) {
  const known = useRef<{ focus: FocusTrial; diagnosis?: Diagnosis }>(undefined);
  return useVisibleAnswer(focus, onScreen, async () => {
    const earlier = known.current?.focus === focus ? known.current.diagnosis : undefined;
    const diagnosis = (await focus.call("diagnose", earlier?.steps ?? null)) ?? earlier;
    known.current = { focus, diagnosis };
    return diagnosis;
  });
}

/** Where the focus trial's model is most wrong, and whether its state or its weights are the cause. */
export function WhyPanel({ focus }: { focus: FocusTrial }) {
  const { ref, onScreen } = useOnScreen<HTMLElement>();
  const { value: diagnosis, error } = useDiagnosis(focus, onScreen);
  return (
    <section ref={ref} class="card stack why-panel" aria-label="Why it fails">
      <div>
        <h2>Why it fails</h2>
        <p class="hint">
          {learnerTitle(focus.combination.learner)}
          {diagnosis && `, trial 1, after ${counted(diagnosis.steps, "step")}`}
        </p>
      </div>
      {diagnosis ? (
        <>
          <ErrorSplit diagnosis={diagnosis} />
          <Mistakes key={`${focus.jobIndex} ${diagnosis.steps}`} mistakes={diagnosis.mistakes} focus={focus} />
        </>
      ) : (
        <p class="muted">{error ?? "Comparing the model with the truth…"}</p>
      )}
    </section>
  );
}
