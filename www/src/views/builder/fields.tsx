// The controls of a design.
import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { refusal } from "../../state/builder/editing";
import { finishTyping, holdTyped } from "../../ui/press";

interface TextProps {
  label: string;
  value: string;
  maxLength?: number;
  /** Is given the text once the user has finished typing it. */
  onChange: (text: string) => Promise<unknown>;
}

export function TextField({ label, value, maxLength, onChange }: TextProps) {
  const [typed, setTyped] = useState<string>();
  const latest = useRef<string>(undefined);
  const type = (text: string) => {
    latest.current = text;
    setTyped(text);
    holdTyped(() => onChange(text.trim()).finally(() => latest.current === text && setTyped(undefined)));
  };
  return (
    <input
      aria-label={label}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      maxLength={maxLength}
      value={typed ?? value}
      onInput={(event) => type(event.currentTarget.value)}
      onChange={finishTyping}
      onBlur={finishTyping}
    />
  );
}

interface NumberProps {
  label: string;
  value: number;
  /** For a whole number, the least and the most. */
  range?: [number, number];
  onChange: (value: number) => Promise<unknown>;
}

export function NumberField({ label, value, range, onChange }: NumberProps) {
  const read = async (text: string) => {
    const number = Number(text.replace("−", "-").replace(/%$/, "") || Number.NaN);
    const fits = range ? Number.isInteger(number) && number >= range[0] && number <= range[1] : Number.isFinite(number);
    if (fits) return onChange(number);
    refusal.value = `${label} takes ${range ? `a whole number from ${range.join(" to ")}` : "a number, such as -0.5"}.`;
  };
  return <TextField label={label} value={String(value)} onChange={read} />;
}

/** A control with its name above it. */
export function Captioned({ caption, children }: { caption: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the child is the control
    <label class="captioned">
      <span class="hint">{caption}</span>
      {children}
    </label>
  );
}

interface SliderProps {
  label: string;
  help: string;
  value: number;
  most: number;
  onInput: (percent: number) => void;
  onChange: (percent: number) => void;
}

export function PercentSlider({ label, help, value, most, onInput, onChange }: SliderProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <span class="percent">{value}%</span>
      <input
        id={id}
        type="range"
        max={most}
        value={value}
        aria-valuetext={`${value}%`}
        aria-describedby={`${id}-help`}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
        onChange={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <p id={`${id}-help`} class="hint">
        {help}
      </p>
    </div>
  );
}
