import { untracked, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Restrictable } from "../../panels/Restrictable";
import { checkedLink, isFixed, linkValue } from "../../state/address";
import { built, followAddress, hasPlaces, isInAddress } from "../../state/builder/editing";
import { versionAt } from "../../state/builder/versions";
import { currentRun, restart } from "../../state/runs/current";
import { Notice } from "../../ui/Notice";
import { BuiltRun, FirstSteps, RunSettings } from "./BuiltRun";
import { DesignEditor } from "./DesignEditor";
import "./builder.css";

/** The run follows each edit, and leaves alone any world that the builder does not show. */
function startRun(): void {
  const [world, version] = [built.value, versionAt(0)];
  const isShown = world && hasPlaces(world) && version && isInAddress(version) && linkValue("view") === "builder";
  if (isShown && checkedLink.value?.outline && !currentRun.value)
    untracked(() => restart({ paused: linkValue("paused") === "1" }));
}

export function Builder() {
  const [checked, run, world, version] = [checkedLink.value, currentRun.value, built.value, versionAt(0)];
  const isRunnable = world !== undefined && hasPlaces(world);
  useEffect(() => void followAddress(), [checked]);
  useSignalEffect(startRun);
  return (
    <div class="builder">
      <h1 class="visually-hidden">Build a world</h1>
      {!world && isFixed("domain") && <Notice>This link has locked its world, so no other can be built.</Notice>}
      {world && version && (
        <>
          <Restrictable name="domain">
            <DesignEditor world={world} version={version} />
          </Restrictable>
          <div class="beside">{isRunnable ? !checked?.refusal && <BuiltRun run={run} /> : <FirstSteps />}</div>
          {isRunnable && <RunSettings />}
        </>
      )}
    </div>
  );
}
