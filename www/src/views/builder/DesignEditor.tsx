import { useEffect, useRef, useState } from "preact/hooks";
import type { BuiltWorld } from "../../engine/generated/types";
import { isFixed } from "../../state/address";
import { fileNameOf, hasPlaces, inTurn, redo, refusal, shownDesign, takeName, undo } from "../../state/builder/editing";
import { downloadWorld, isSaved, saveWorld } from "../../state/builder/saving";
import { type Version, versionAt } from "../../state/builder/versions";
import { Button } from "../../ui/Button";
import { stemOf } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Facts } from "./Facts";
import { TextField } from "./fields";
import { GraphCanvas } from "./GraphCanvas";
import { GraphSettings } from "./GraphSettings";
import { MazeCanvas } from "./MazeCanvas";
import { MazeSettings } from "./MazeSettings";
import { StartingPoints } from "./StartingPoints";

const LONGEST_NAME = 40;
const HAS_OWN_UNDO = "input:not([type=checkbox], [type=radio], [type=range]), textarea";

function useUndoKeys(): void {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && ["z", "y"].includes(key);
      if (!isShortcut || (event.target as Element).closest(HAS_OWN_UNDO) || isFixed("domain")) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)();
    };
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  }, []);
}

function Head({ version }: { version: Version }) {
  const [choosing, setChoosing] = useState(false);
  const head = useRef<HTMLDivElement>(null);
  const close = () => {
    setChoosing(false);
    head.current?.querySelector("button")?.focus();
  };
  return (
    <>
      <div ref={head} class="row design-head">
        <TextField
          label="Name of the world"
          value={stemOf(version.name)}
          maxLength={LONGEST_NAME}
          onChange={(title) => inTurn(() => takeName(fileNameOf(title)))}
        />
        <Button kind="quiet" expanded={choosing} onClick={() => setChoosing(!choosing)}>
          New
        </Button>
        <Button kind="quiet" title="Ctrl+Z" disabled={!versionAt(-1)} onClick={undo}>
          Undo
        </Button>
        <Button kind="quiet" title="Ctrl+Shift+Z" disabled={!versionAt(1)} onClick={redo}>
          Redo
        </Button>
      </div>
      {choosing && <StartingPoints onStart={close} />}
    </>
  );
}

function Saving({ version }: { version: Version }) {
  const [saved, before] = [isSaved(version), versionAt(-1)];
  const replacedEdits = before && before.world !== version.world && versionAt(-2)?.world === before.world;
  return (
    <>
      <div class="row saving">
        <Button icon={saved ? "check" : "plus"} onClick={saveWorld}>
          {saved ? "Saved in Your data" : "Save to Your data"}
        </Button>
        <Button icon="download" onClick={downloadWorld}>
          Download .POMDP
        </Button>
      </div>
      {replacedEdits && !isSaved(before) && <p class="hint">Undo brings back “{stemOf(before.name)}”.</p>}
    </>
  );
}

/** The card in which a world is painted or drawn. */
export function DesignEditor({ world, version }: { world: BuiltWorld; version: Version }) {
  const design = shownDesign.value ?? world.design;
  const [chosenState, setChosenState] = useState(0);
  const selected = "graph" in design ? Math.min(chosenState, design.graph.states.length - 1) : 0;
  useUndoKeys();
  return (
    <section class="card stack design-editor" aria-label="The design">
      <Head version={version} />
      {"maze" in design ? (
        <MazeCanvas maze={design.maze} />
      ) : (
        <GraphCanvas graph={design.graph} world={world} selected={selected} onSelect={setChosenState} />
      )}
      {refusal.value && <Notice problem>That was not changed. {refusal.value}</Notice>}
      <Facts world={world} />
      {"maze" in design ? (
        <MazeSettings maze={design.maze} limits={world.limits} />
      ) : (
        <GraphSettings graph={design.graph} limits={world.limits} selected={selected} />
      )}
      {hasPlaces(world) && <Saving version={version} />}
    </section>
  );
}
