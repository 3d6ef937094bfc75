import { useLayoutEffect, useState } from "preact/hooks";
import { fileProblems, opening, unstored } from "../state/files/files";
import { fits } from "../state/files/fits";
import { openFiles, runFileAction } from "../state/files/runFileAction";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import "./drop.css";

/** Whether files are being dragged over the page. It opens those that are dropped. */
function useDragging(): boolean {
  const [dragging, setDragging] = useState(false);
  useLayoutEffect(() => {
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

function FileProblems() {
  if (fileProblems.value.length === 0) return null;
  return (
    <div class="stack file-problems">
      {fileProblems.value.map(({ message, remedy }, index) => (
        <Notice key={index} problem>
          <p>{message}</p>
          {remedy && <Button onClick={() => runFileAction(remedy.act)}>{remedy.label}</Button>}
          <Button
            kind="quiet"
            icon="close"
            label="Dismiss"
            onClick={() => (fileProblems.value = fileProblems.value.toSpliced(index, 1))}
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
      {fits.value.map(({ title, progress, stop }) => (
        <div key={title} class="fit">
          <p>{title}…</p>
          <progress aria-label={title} value={progress} />
          <Button icon="stop" label="Stop fitting" onClick={stop} />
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
      <FileProblems />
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
