import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { paced } from "../../../state/runs/current";
import { Button } from "../../../ui/Button";
import { Segmented } from "../../../ui/Segmented";

const STAGE_MS = 3000;

interface Props<Content> {
  label: string;
  names: string[];
  content: Content;
  children: (content: Content, stage: number) => ComponentChildren;
}

/** Steps through the stages of one computation. While it plays, the content is held as it was at the start. */
export function SlowMotion<Content>({ label, names, content, children }: Props<Content>) {
  const [chosen, setChosen] = useState(0);
  const [held, setHeld] = useState<Content>();
  const [stage, last] = [Math.min(chosen, names.length - 1), names.length - 1];
  const pace = paced(STAGE_MS);
  useEffect(() => {
    if (!held) return;
    const timer = setTimeout(() => (stage < last ? setChosen(stage + 1) : setHeld(undefined)), pace);
    return () => clearTimeout(timer);
  }, [held, stage, last, pace]);
  const toggle = () => {
    if (!held) setChosen(0);
    setHeld(held ? undefined : content);
  };
  return (
    <>
      {names.length > 0 && (
        <div class="row">
          <Segmented
            label={label}
            options={names.map((name, index) => ({ value: index, label: name }))}
            value={stage}
            onChange={setChosen}
          />
          <Button kind="quiet" icon={held ? "stop" : "play"} pressed={held !== undefined} onClick={toggle}>
            Play in order
          </Button>
        </div>
      )}
      {children(held ?? content, stage)}
    </>
  );
}
