import { useState } from "preact/hooks";
import type { Labels, Pair } from "../../engine/generated/types";
import { Button } from "../../ui/Button";
import { TestChips } from "../world/TestChips";

export function stepInWords({ actions, observations }: Labels, { action, observation }: Pair): string {
  return [actions.length > 1 && actions[action]?.phrase, observations[observation]?.phrase].filter(Boolean).join(", ");
}

export function SymbolMenu(props: {
  label: string;
  symbols: Labels["actions"];
  value: number;
  onChange: (index: number) => void;
}) {
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onChange(Number(event.currentTarget.value))}
    >
      {props.symbols.map(
        ({ phrase }, index) =>
          phrase && (
            <option key={index} value={index}>
              {phrase}
            </option>
          ),
      )}
    </select>
  );
}

/** Menus for one step, with a button for each place that it can be added to. */
export function StepPicker({ labels, targets }: { labels: Labels; targets: Record<string, (step: Pair) => void> }) {
  const [step, setStep] = useState<Pair>({ action: 0, observation: 0 });
  return (
    <div class="row">
      {labels.actions.length > 1 && (
        <SymbolMenu
          label="Action"
          symbols={labels.actions}
          value={step.action}
          onChange={(action) => setStep({ ...step, action })}
        />
      )}
      <SymbolMenu
        label="Observation"
        symbols={labels.observations}
        value={step.observation}
        onChange={(observation) => setStep({ ...step, observation })}
      />
      {Object.entries(targets).map(([name, add]) => (
        <Button key={name} icon="plus" onClick={() => add(step)}>
          {name}
        </Button>
      ))}
    </div>
  );
}

/** A list from which each item can be removed with a click. */
export function Chips({
  name,
  domain,
  items,
  empty,
  onRemove,
}: {
  name: string;
  /** The world whose icons the items have. */
  domain?: string;
  items: string[];
  empty: string;
  onRemove: (index: number) => void;
}) {
  return (
    <fieldset class="row chips" aria-label={name}>
      <span class="eyebrow">{name}</span>
      {items.length === 0 && <span class="hint">{empty}</span>}
      {items.map((words, index) => (
        <Button key={index} icon="close" label={`Remove ${words}`} onClick={() => onRemove(index)}>
          <TestChips domain={domain} words={words} withWords />
        </Button>
      ))}
    </fieldset>
  );
}
