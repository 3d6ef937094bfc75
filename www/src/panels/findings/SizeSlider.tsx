import { useEffect, useState } from "preact/hooks";
import type { StateFindings } from "../../engine/generated/types";
import { edit } from "../../state/address";
import { Button } from "../../ui/Button";
import { counted, formatNumber } from "../../ui/format";

/** Chooses how many states are shown, and so saved. */
export function SizeSlider({ states: { count, suggested, sizes } }: { states: StateFindings }) {
  // The thumb follows the hand, and the figures follow the thumb.
  const [moved, setMoved] = useState<number>();
  useEffect(() => setMoved((moved) => (moved === count ? undefined : moved)), [count, moved]);
  const chosen = moved ?? count;
  const choose = (states = suggested) => {
    setMoved(states);
    edit({ states: states === suggested ? undefined : states }, { replace: true });
  };
  if (sizes.length < 2) return null;
  return (
    <div class="row size-slider">
      <strong>{counted(chosen, "state")}</strong>
      <input
        type="range"
        aria-label="Number of states"
        aria-valuetext={counted(chosen, "state")}
        max={sizes.length - 1}
        value={sizes.findIndex(({ states }) => states === chosen)}
        onInput={(event) => choose(sizes[event.currentTarget.valueAsNumber]?.states)}
      />
      <Button kind="quiet" onClick={choose}>
        {chosen === suggested ? "As suggested" : `Back to ${formatNumber(suggested)}`}
      </Button>
    </div>
  );
}
