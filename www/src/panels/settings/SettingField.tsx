import { useId, useState } from "preact/hooks";
import type { Control } from "../../engine/generated/types";
import { settingKey } from "../../engine/links";
import { checkedLink, linkValue } from "../../state/address";
import { awaitsDefault, sweptKeys } from "../../state/choices";
import { Button } from "../../ui/Button";
import { ungrouped } from "../../ui/format";
import { Restrictable } from "../Restrictable";
import { sliderStops } from "./sliderStops";
import { useField } from "./useField";
import "./settings.css";

const withCommas = (text: string) => (/^\d{5,}$/.test(text) ? Number(text).toLocaleString("en") : text);

interface InputProps {
  id: string;
  /** Its key in a link. */
  name: string;
  control: Control;
  value: string;
  field: ReturnType<typeof useField>;
}

function Input({ id, name, control: { key, kind }, value, field }: InputProps) {
  const invalid = field.refusal !== undefined || checkedLink.value?.refusal?.key === name;
  const shared = { id, "aria-describedby": `${id}-help`, "aria-invalid": invalid };
  const choose = (text: string) => {
    field.setDraft(text);
    field.commit(text);
  };
  const shown = field.draft ?? value;
  if (kind.type === "switch") {
    return (
      <input
        {...shared}
        type="checkbox"
        checked={shown === "1"}
        onChange={(event) => choose(event.currentTarget.checked ? "1" : "0")}
      />
    );
  }
  if (kind.type === "choice") {
    return (
      <select {...shared} value={shown} onChange={(event) => choose(event.currentTarget.value)}>
        {kind.options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    );
  }
  const commitTyped = (text: string) => field.commit((kind.type === "integer" ? ungrouped(text) : text) || undefined);
  return (
    <input
      {...shared}
      inputMode={kind.type === "integer" && !kind.word ? "numeric" : undefined}
      autocomplete="off"
      value={field.draft ?? (awaitsDefault(name) ? "" : key === "seed" ? value : withCommas(value))}
      {...field.typing(commitTyped)}
    />
  );
}

function Slider({ control, value, field }: Omit<InputProps, "id" | "name">) {
  const stops = sliderStops(control, value);
  if (stops.length === 0) return null;
  const placeOf = (text?: string) =>
    stops.findIndex((stop) => stop === text || Number(stop) === Number(text || Number.NaN));
  const place = placeOf(field.draft) >= 0 ? placeOf(field.draft) : placeOf(value);
  return (
    // The box beside it is the same control, so screen readers and the Tab key meet it once.
    <input
      type="range"
      tabIndex={-1}
      aria-hidden="true"
      max={stops.length - 1}
      value={place}
      onInput={(event) => field.setDraft(stops[event.currentTarget.valueAsNumber])}
      onChange={(event) => field.commit(stops[event.currentTarget.valueAsNumber])}
    />
  );
}

/** The control of one setting, made from its declaration. `owner` is the label of the learner that it belongs to. */
export function SettingField({ control, owner }: { control: Control; owner?: string }) {
  const key = settingKey(owner, control.key);
  const value = linkValue(key) ?? control.default;
  const id = useId();
  const field = useField(key, value);
  const [explained, setExplained] = useState(false);
  const swept = sweptKeys().includes(key);
  const isSeed = key === "seed";
  return (
    <Restrictable name={key}>
      <div class="field" data-key={key}>
        <label for={id} title={control.help}>
          {control.name} {control.symbol && <var>{control.symbol}</var>}
        </label>
        <Button
          kind="quiet"
          icon="help"
          label="Explain"
          title={control.help}
          expanded={explained}
          onClick={() => setExplained(!explained)}
        />
        {isSeed && !swept && (
          <Button kind="quiet" icon="dice" label="Draw at random" onClick={() => field.commit("random")} />
        )}
        {swept ? (
          <span class="hint swept">swept</span>
        ) : (
          <Input id={id} name={key} control={control} value={value} field={field} />
        )}
        {!swept && !isSeed && <Slider control={control} value={value} field={field} />}
        <p id={`${id}-help`} class="hint" hidden={!explained}>
          {control.help} It takes {control.allowed}; the default is {withCommas(control.default)}. In a link:{" "}
          <code>{key}</code>.
        </p>
        {field.refusal && (
          <p class="refusal" role="alert">
            {field.refusal}
          </p>
        )}
      </div>
    </Restrictable>
  );
}

/** The usual settings, with the rarely used ones folded away. */
export function SettingFields({ controls, owner }: { controls: Control[]; owner?: string }) {
  const fields = (advanced: boolean) =>
    controls
      .filter((control) => control.advanced === advanced)
      .map((control) => <SettingField key={control.key} control={control} owner={owner} />);
  const changed = changedSettings(controls, owner).filter(({ advanced }) => advanced).length;
  return (
    <>
      {fields(false)}
      {controls.some(({ advanced }) => advanced) && (
        <details>
          <summary>More settings{changed > 0 && ` (${changed} changed)`}</summary>
          {fields(true)}
        </details>
      )}
    </>
  );
}

export function changedSettings(controls: Control[], owner?: string): Control[] {
  return controls.filter(({ key, default: usual }) => (linkValue(settingKey(owner, key)) ?? usual) !== usual);
}
