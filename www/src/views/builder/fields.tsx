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

/** Before three digits, a comma could also mark thousands. */
const DECIMAL_COMMA = /,(?=\d\d?$)/;

interface NumberProps {
  label: string;
  value: number;
  /** For a whole number, the least and the most. */
  range?: [number, number];
  onChange: (value: number) => Promise<unknown>;
}

export function NumberField({ label, value, range, onChange }: NumberProps) {
  const read = async (text: string) => {
    const number = Number(text.replace("−", "-").replace(/%$/, "").replace(DECIMAL_COMMA, ".") || Number.NaN);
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
  onChange: (percent: number) => void;
}

export function PercentSlider({ label, help, value, most, onChange }: SliderProps) {
  const id = useId();
  // A drag that ends where it began reports no change, so it must not outlast the value that it began from.
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const shown = drag?.from === value ? drag.to : value;
  const release = (percent: number) => {
    setDrag(undefined);
    onChange(percent);
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <span class="percent">{shown}%</span>
      <input
        id={id}
        type="range"
        max={most}
        value={shown}
        aria-valuetext={`${shown}%`}
        aria-describedby={`${id}-help`}
        onInput={(event) => setDrag({ from: value, to: event.currentTarget.valueAsNumber })}
        onChange={(event) => release(event.currentTarget.valueAsNumber)}
      />
      <p id={`${id}-help`} class="hint">
        {help}
      </p>
    </div>
  );
}
