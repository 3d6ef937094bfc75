import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { messageOf } from "../ui/format";
import { Notice } from "../ui/Notice";
import { opening, trouble, unstored } from "./files";
import "./drop.css";

/** Loads the code that deals with files, and reports whatever goes wrong in `work`. */
export function attempt(work: (actions: typeof import("./actions")) => Promise<unknown>): Promise<unknown> {
  trouble.value = undefined;
  return import("./actions").then(work).catch((error) => (trouble.value = { message: messageOf(error) }));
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

/** Takes files dropped anywhere on the page, and says what became of them. */
export function FileDrop() {
  const [dragging, problem] = [useDragging(), trouble.value];
  return (
    <>
      {dragging && <div class="drop-veil">Drop a file to open it. It stays on this device.</div>}
      {opening.value && <p class="card reading-file">Reading {opening.value}…</p>}
      {problem && (
        <Notice problem>
          <div class="dismissible">
            <p>{problem.message}</p>
            {problem.remedy && <Button onClick={problem.remedy.act}>{problem.remedy.label}</Button>}
            <Button kind="quiet" icon="close" label="Dismiss" onClick={() => (trouble.value = undefined)} />
          </div>
        </Notice>
      )}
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
