import { useState } from "preact/hooks";
import type { Mistake } from "../../engine/generated/types";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { Segmented } from "../../ui/Segmented";
import { Replay } from "./Replay";

/** The histories on which a model is most wrong. The chosen one is replayed in its world. */
export function Mistakes({ mistakes, focus }: { mistakes: Mistake[]; focus: FocusTrial }) {
  const [chosen, setChosen] = useState(0);
  const shown = mistakes[chosen] ?? mistakes[0];
  if (!shown) return null;
  return (
    <div class="stack">
      <h3>The histories on which it is most wrong</h3>
      <div class="mistakes">
        <Segmented
          label="History, from the worst"
          options={mistakes.map((_, index) => ({ value: index, label: String(index + 1) }))}
          value={chosen}
          onChange={setChosen}
        />
        <ol aria-label="Histories">
          {mistakes.map((mistake, index) => (
            <li key={mistake.place}>
              <button type="button" aria-pressed={mistake === shown} onClick={() => setChosen(index)}>
                <span>{mistake.history}</span>
                <span class="mistake-prediction">
                  <span>
                    <span class="muted">Then: </span>
                    {mistake.prediction.words}?
                  </span>
                  <span>
                    <span class="muted">Learned </span>
                    <strong>{mistake.prediction.learned?.toFixed(2)}</strong>
                    <span class="muted">, true </span>
                    <strong>{mistake.prediction.truth?.toFixed(2)}</strong>
                  </span>
                </span>
              </button>
            </li>
          ))}
        </ol>
        <Replay key={shown.place} moments={shown.moments} combination={focus.combination} />
      </div>
    </div>
  );
}
