import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Overview } from "../../engine/generated/types";
import { remove } from "../../state/files/changes";
import { runFileAction } from "../../state/files/runFileAction";
import { NO_FILE, selected } from "../../state/files/shown";
import type { UserFile } from "../../state/files/types";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { counted } from "../../ui/format";

export function sizes(overview: Overview | undefined): string {
  if (!overview) return "Reading…";
  const { contents } = overview;
  const hasActions = contents?.kind !== "log" || contents.picture.excerpts[0]?.steps[0]?.action !== null;
  const counts = {
    ...(contents?.kind === "pomdp" && { state: contents.states }),
    ...(contents?.kind === "log" && { step: contents.steps, episode: contents.episodes }),
    action: hasActions ? contents?.labels.actions.length : 0,
    observation: contents?.labels.observations.length,
  };
  const dimension = contents?.kind === "model" && contents.dimension;
  const words = Object.entries(counts).flatMap(([noun, count]) => (count ? counted(count, noun) : []));
  return [...words, ...(dimension ? [`dimension ${dimension}`] : [])].join(" · ") || "Not read yet";
}

/** A file's name and sizes, and the buttons that download and remove it. */
export function FileCard({ file, about, children }: { file: UserFile; about: string; children?: ComponentChildren }) {
  const [confirming, setConfirming] = useState(false);
  const removeAndLeave = () => {
    selected.value = NO_FILE;
    return remove(file);
  };
  return (
    <section class="card stack detail" aria-label="The file">
      <div class="file-head">
        <div>
          <h2 tabIndex={-1}>{file.name}</h2>
          <p class="hint">{about}</p>
        </div>
        <Button
          kind="quiet"
          icon="download"
          label="Download this file"
          onClick={() => download(file.name, file.draft ?? file.content)}
        />
        <Button
          kind="quiet"
          icon="close"
          label="Remove this file"
          expanded={confirming}
          onClick={() => setConfirming(!confirming)}
        />
      </div>
      {confirming && (
        <div class="notice row apart">
          Remove it from this browser for good?
          <Button onClick={() => runFileAction(removeAndLeave)}>Remove</Button>
        </div>
      )}
      {children}
    </section>
  );
}
