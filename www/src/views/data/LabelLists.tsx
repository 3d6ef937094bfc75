import type { Labels } from "../../engine/generated/types";
import { formatNumber } from "../../ui/format";

const LABELS_SHOWN = 24;

export function LabelLists({ labels }: { labels: Labels }) {
  const lists = [
    ["Observations", labels.observations],
    ["Actions", labels.actions],
  ] as const;
  return lists.slice(0, labels.actions.length > 1 ? 2 : 1).map(([title, symbols]) => (
    <p key={title} class="row labels">
      <span class="hint">{title}</span>
      {symbols.slice(0, LABELS_SHOWN).map(({ label }) => (
        <code key={label} class="shortened" title={label}>
          {label}
        </code>
      ))}
      {symbols.length > LABELS_SHOWN && (
        <span class="hint">and {formatNumber(symbols.length - LABELS_SHOWN)} more</span>
      )}
    </p>
  ));
}
