import { useEffect, useState } from "preact/hooks";
import type { EngineWorker } from "../../engine/EngineWorker";
import { domainFacts } from "../../engine/facts";
import type { PlannedStep } from "../../engine/generated/types";
import { paced } from "../../state/runs/current";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { Table } from "../../ui/Table";
import { allowsMotion, useWalk } from "../world/useWalk";
import { WorldPicture } from "../world/WorldPicture";

const STEP_MS = 700;

interface Props {
  worker: EngineWorker;
  domain: string;
  onScreen: boolean;
}

/** The planned agent in its world, with what its model thinks each action is worth. */
export function PlannedAgent({ worker, domain, onScreen }: Props) {
  const [playing, setPlaying] = useState(allowsMotion);
  const [latestStep, setLatestStep] = useState<PlannedStep | null>(null);
  // A call fails only when the plans have been dropped, and this view goes with them.
  const step = () => worker.call("actOnPlan").then(setLatestStep, () => {});
  useEffect(() => void step(), [worker]);
  useWalk(step, playing && onScreen ? paced(STEP_MS) : 0, [worker]);

  const labels = domainFacts(domain)?.labels;
  if (!latestStep || !labels) return null;
  const { scene, actionValues, nextAction } = latestStep;
  const row = (value: number, action: number) => {
    const phrase = labels.actions[action]?.phrase;
    return action === nextAction
      ? [<b key="next">{phrase} (next)</b>, formatNumber(value)]
      : [phrase, formatNumber(value)];
  };
  return (
    <>
      <WorldPicture domain={domain} scene={scene} label="The planned agent in its world" />
      <div class="row apart">
        <p>
          <span class="muted">Last reward: </span>
          {formatNumber(scene.last?.reward)}
        </p>
        <div class="row">
          <Button
            kind="quiet"
            icon={playing ? "pause" : "play"}
            label={playing ? "Hold the planned agent" : "Let the planned agent act"}
            onClick={() => setPlaying(!playing)}
          />
          <Button kind="quiet" icon="step" label="One step of the planned agent" disabled={playing} onClick={step} />
        </div>
      </div>
      {actionValues.length > 0 ? (
        <Table label="Action values" columns={["Action", "Value in the model"]} rows={actionValues.map(row)} />
      ) : (
        <>
          <p>
            <span class="muted">Next: </span>
            {labels.actions[nextAction]?.phrase}
          </p>
          <p class="hint">The model’s own estimate of this plan’s return is too high, so its values are not shown.</p>
        </>
      )}
    </>
  );
}
