import { useEffect, useState } from "preact/hooks";
import { controlOf, learnerOf, learnerTitle } from "../../engine/facts";
import type { Control } from "../../engine/generated/types";
import { keyParts, listOf, listText, settingKey, sourceKey, sweepText } from "../../engine/links";
import { ask } from "../../engine/pool";
import { edit, linkValue } from "../../state/address";
import { chosenCode, chosenLearners, chosenSweep, runControls, sweptKeys } from "../../state/choices";
import { useAnswer } from "../../ui/useAnswer";
import { sliderStops } from "./sliderStops";
import { type Range, readSweptValues } from "./sweptValues";
import { useField } from "./useField";

/** Settings that all mean the size of a model, and so can share an axis. */
const SIZE_KEYS = ["tests", "rank", "states"];
const SIZES = ["2", "4", "8", "16"];

interface Option {
  keys: string;
  title: string;
  values: string[];
}

/** A few values around the present one. */
function suggestedValues(control: Control, present: string): string[] {
  if (control.kind.type === "choice") return control.kind.options;
  if (control.kind.type === "switch") return ["0", "1"];
  const stops = sliderStops(control, present).filter((stop) => Number.isFinite(Number(stop)));
  const stride = stops.length > 14 ? 2 : 1;
  const first = Math.max(0, Math.min(stops.indexOf(present) - 3 * stride, stops.length - 1 - 4 * stride));
  return [0, 1, 2, 3, 4].flatMap((move) => stops[first + move * stride] ?? []);
}

function rangeOf(keys: string[]): Range {
  const kinds = keys.map((key) => controlOf(key)?.kind);
  return {
    most: Math.min(...kinds.map((kind) => (kind && "max" in kind ? kind.max : Number.POSITIVE_INFINITY))),
    fractions: kinds.every((kind) => kind?.type === "real"),
  };
}

/** The constants of the user's code, each with its own value, half of that and twice that. */
async function constantOptions(label: string): Promise<Option[]> {
  const packed = linkValue(sourceKey(label));
  return (packed ? await ask("codeConstants", packed) : []).map(([name, text]) => {
    const value = Number(text);
    const values = new Set([Number.isInteger(value) ? Math.floor(value / 2) : value / 2, value, 2 * value || 1]);
    return { keys: settingKey(label, name), title: `${learnerTitle(label)}: ${name}`, values: [...values].map(String) };
  });
}

function sweepOptions(): Option[] {
  const option = (keys: string, title: string, control: Control) => ({
    keys,
    title,
    values: suggestedValues(control, linkValue(keys) ?? control.default),
  });
  const ofLearners = chosenLearners().flatMap((label) =>
    (learnerOf(label)?.settings ?? []).map((control) =>
      option(settingKey(label, control.key), `${learnerTitle(label)}: ${control.name}`, control),
    ),
  );
  const ofRun = runControls()
    .filter(({ key }) => !["trials", "checkpoints"].includes(key))
    .map((control) => option(control.key, control.name, control));
  const sizes = ofLearners.map(({ keys }) => keys).filter((key) => SIZE_KEYS.includes(keyParts(key).setting));
  const together =
    sizes.length > 1 ? [{ keys: listText(sizes) ?? "", title: "The size of every model", values: SIZES }] : [];
  return [...together, ...ofLearners, ...ofRun];
}

/** Chooses a setting to vary, which becomes the chart's x-axis. */
export function SweepPicker() {
  const [open, setOpen] = useState(false);
  const sources = chosenCode().map((label) => label + linkValue(sourceKey(label)));
  const { value: ofCode = [] } = useAnswer(() => Promise.all(chosenCode().map(constantOptions)), [String(sources)]);
  const [keys, options] = [listText(sweptKeys()) ?? "", [...ofCode.flat(), ...sweepOptions()]];
  const field = useField("sweep", linkValue("sweep") ?? "", sweptKeys());
  useEffect(() => void (keys && setOpen(true)), [keys]);
  const choose = (chosen: string) => {
    const option = options.find((candidate) => candidate.keys === chosen);
    edit({ sweep: option && sweepText({ ...option, keys: listOf(option.keys) }) });
  };
  const commitTyped = async (text: string) => {
    const read = readSweptValues(text, rangeOf(sweptKeys()), chosenSweep().values);
    if ("refusal" in read) field.setRefusal(read.refusal);
    else await field.commit(sweepText({ keys: sweptKeys(), values: read.values }));
  };
  return (
    <details class="sweep" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Sweep a setting{keys && !open && " (on)"}</summary>
      <select aria-label="Sweep" value={keys} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">Vary nothing</option>
        {keys && !options.some((option) => option.keys === keys) && <option>{keys}</option>}
        {options.map((option) => (
          <option key={option.keys} value={option.keys}>
            {option.title}
          </option>
        ))}
      </select>
      {keys && (
        <input
          aria-label="Swept values, with commas between them"
          aria-invalid={field.refusal !== undefined}
          value={field.draft ?? chosenSweep().values.join(", ")}
          {...field.typing(commitTyped)}
        />
      )}
      {field.refusal && (
        <p class="refusal" role="alert">
          {field.refusal}
        </p>
      )}
    </details>
  );
}
