import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { messageOf } from "../ui/format";
import { Notice } from "../ui/Notice";
import { complain, opening, troubles, unstored } from "./files";
import { fits } from "./fits";
import "./drop.css";

/** Loads the code that deals with files, and reports whatever goes wrong in `work`. */
export function attempt(work: (actions: typeof import("./actions")) => Promise<unknown>): Promise<unknown> {
  troubles.value = [];
  return import("./actions").then(work).catch((error) => complain(messageOf(error)));
}

export const openFiles = (chosen: File[]) => attempt((actions) => actions.openFiles(chosen));

/** Whether files are being dragged over the page. It opens those that are dropped. */
function useDragging(): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    };
    const types = ["dragover", "dragleave", "drop"] as const;
    for (const type of types) addEventListener(type, handle);
    return () => {
      for (const type of types) removeEventListener(type, handle);
    };
  }, []);
  return dragging;
}

function Troubles() {
  if (troubles.value.length === 0) return null;
  return (
    <div class="stack troubles">
      {troubles.value.map(({ message, remedy }, index) => (
        <Notice key={index} problem>
          <p>{message}</p>
          {remedy && <Button onClick={() => attempt(remedy.act)}>{remedy.label}</Button>}
          <Button
            kind="quiet"
            icon="close"
            label="Dismiss"
            onClick={() => (troubles.value = troubles.value.toSpliced(index, 1))}
          />
        </Notice>
      ))}
    </div>
  );
}

function WorkUnderWay() {
  if (!opening.value && fits.value.length === 0) return null;
  return (
    <div class="card stack under-way">
      {opening.value && <p>Reading {opening.value}…</p>}
      {fits.value.map(({ title, progress, control }) => (
        <div key={title} class="fit">
          <p>{title}…</p>
          <progress aria-label={title} value={progress.value} />
          <Button icon="stop" label="Stop fitting" onClick={() => control.abort()} />
        </div>
      ))}
    </div>
  );
}

/** Takes files dropped anywhere on the page, and says what became of them. */
export function FileDrop() {
  const dragging = useDragging();
  return (
    <>
      {dragging && <div class="drop-veil">Drop a file to open it. It stays on this device.</div>}
      <WorkUnderWay />
      <Troubles />
      {Object.entries(unstored.value).map(
        ([name, reason]) =>
          reason && (
            <Notice key={name} problem>
              {reason}, so “{name}” will be gone after a reload. It works until then, and Your data can download it.
            </Notice>
          ),
      )}
    </>
  );
}
