import { useEffect, useState } from "preact/hooks";
import { domainTitle, factsAsSeen } from "../../engine/facts";
import type { Combination, ReplayMoment } from "../../engine/generated/types";
import { Button } from "../../ui/Button";
import { counted } from "../../ui/format";
import { PredictionTable } from "../world/PredictionTable";
import { TestChips } from "../world/TestChips";
import { WorldPicture } from "../world/WorldPicture";

const PACE_MS = 1100;

/** Some steps of the test run, one at a time. It opens on the last, where the model is most wrong. */
export function Replay({ moments, combination }: { moments: ReplayMoment[]; combination: Combination }) {
  const last = moments.length - 1;
  const [place, setPlace] = useState(last);
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    if (!playing) return undefined;
    if (place >= last) return setPlaying(false);
    const timer = setTimeout(() => setPlace(place + 1), PACE_MS);
    return () => clearTimeout(timer);
  }, [playing, place, last]);
  const moment = moments[place];
  if (!moment) return null;

  const goTo = (wanted: number) => {
    setPlaying(false);
    setPlace(wanted);
  };
  const toggle = () => {
    if (!playing && place === last) setPlace(0);
    setPlaying(!playing);
  };
  const when = place === last ? "At the mistake" : `${counted(last - place, "step")} before the mistake`;
  const state = factsAsSeen(combination)?.states?.[moment.scene.state ?? -1];
  const largest = Math.max(...moments.map(({ error }) => error));
  return (
    <section class="stack replay" aria-label="Replay">
      <WorldPicture
        domain={combination.domain}
        scene={moment.scene}
        label={`${domainTitle(combination.domain)}${state ? `, in the state ${state}` : ""}`}
      />
      {last > 0 && (
        <div class="replay-controls">
          <Button icon={playing ? "pause" : "play"} onClick={toggle}>
            {playing ? "Stop" : "Replay"}
          </Button>
          <div class="replay-steps">
            <div aria-hidden="true" title="The error at each step">
              {moments.map(({ error }, index) => (
                <span key={index} data-current={index === place} style={{ height: `${(100 * error) / largest}%` }} />
              ))}
            </div>
            <input
              type="range"
              min={0}
              max={last}
              value={place}
              aria-label="Step of the replay"
              aria-valuetext={when}
              onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
            />
          </div>
        </div>
      )}
      <p class="replay-words" aria-live={playing ? "off" : "polite"}>
        <strong>{when}.</strong>{" "}
        {moment.lastStep ? (
          <>
            Last step: <TestChips domain={combination.domain} words={moment.lastStep} withWords />
          </>
        ) : (
          "An episode starts."
        )}
      </p>
      <PredictionTable
        heading={`Next: ${moment.action}`}
        predictions={moment.observations}
        domain={combination.domain}
        withWords
      />
      {last > 0 && <p class="hint">The bars over the slider show the error at each step.</p>}
    </section>
  );
}
