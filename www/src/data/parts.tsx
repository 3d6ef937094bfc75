// Small pieces that the cards of Your data share.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { download } from "../ui/download";
import { counted } from "../ui/format";
import { attempt } from "./FileDrop";
import { remove } from "./keep";
import { NO_FILE, selected } from "./shown";
import type { Overview, UserFile } from "./types";

export function Dropdown({
  label,
  value,
  options,
  onChange,
}: {
  label: string;
  value: string;
  options: readonly (readonly [value: string, label: string])[];
  onChange: (value: string) => void;
}) {
  return (
    <label class="labelled">
      <span class="hint">{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function sizes(overview: Overview | undefined): string {
  if (!overview) return "Reading…";
  const { labels, states, steps, episodes, dimension } = overview;
  const counts = {
    state: states,
    step: steps,
    episode: episodes,
    action: labels?.actions.length,
    observation: labels?.observations.length,
  };
  const words = Object.entries(counts).flatMap(([noun, count]) => (count ? counted(count, noun) : []));
  return [...words, ...(dimension ? [`dimension ${dimension}`] : [])].join(" · ") || "Something needs settling";
}

/** A file's name and sizes, and the buttons that download and remove it. */
export function FileCard({ file, about, children }: { file: UserFile; about: string; children: ComponentChildren }) {
  const [doubting, setDoubting] = useState(false);
  const removeAndLeave = () => {
    selected.value = NO_FILE;
    return remove(file);
  };
  return (
    <section class="card stack detail" aria-label="The file">
      <div class="file-head">
        <div>
          <h2>{file.name}</h2>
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
          expanded={doubting}
          onClick={() => setDoubting(!doubting)}
        />
      </div>
      {doubting && (
        <div class="notice row apart">
          Remove it from this browser for good?
          <Button onClick={() => attempt(removeAndLeave)}>Remove</Button>
        </div>
      )}
      {children}
    </section>
  );
}
