import { useEffect } from "preact/hooks";
import { Restrictable } from "../../panels/Restrictable";
import { checkedLink, linkValue } from "../../state/address";
import { built, followAddress, hasPlaces, isInAddress } from "../../state/builder/editing";
import { versionAt } from "../../state/builder/versions";
import { currentRun, restart } from "../../state/runs/current";
import { BuiltRun, BuiltWalk, FirstSteps, RunSettings } from "./BuiltRun";
import { DesignEditor } from "./DesignEditor";
import "./builder.css";

export function Builder() {
  const [checked, run, world, version] = [checkedLink.value, currentRun.value, built.value, versionAt(0)];
  const isRunnable = world !== undefined && hasPlaces(world);
  useEffect(() => void followAddress(), [checked]);
  const awaitsRun = isRunnable && version && isInAddress(version) && !run;
  useEffect(() => {
    if (awaitsRun && !currentRun.peek()) restart({ paused: linkValue("paused") === "1" });
  }, [checked, awaitsRun]);
  return (
    <div class="builder" data-cores-busy={run?.takesEveryCore || undefined}>
      <h1 class="visually-hidden">Build a world</h1>
      {world && version && (
        <>
          <Restrictable name="domain">
            <DesignEditor world={world} version={version} />
          </Restrictable>
          <div class="column beside">{isRunnable ? <BuiltRun run={run} /> : <FirstSteps />}</div>
          {isRunnable && (
            <div class="column below">
              <RunSettings />
              <BuiltWalk run={run} />
            </div>
          )}
        </>
      )}
    </div>
  );
}
