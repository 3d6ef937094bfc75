import { useState } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  onChange: (value: string) => void;
}

/** A box whose text counts on Enter or on leaving it, since each change reads the whole file again. */
export function TextChoice({ label, value, placeholder, onChange }: Props) {
  const [typed, setTyped] = useState<string>();
  const commit = () => {
    setTyped(undefined);
    if (typed !== undefined && typed !== value) onChange(typed);
  };
  return (
    <label class="labelled">
      <span class="hint">{label}</span>
      <input
        value={typed ?? value}
        placeholder={placeholder}
        autocomplete="off"
        autocapitalize="off"
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && commit()}
        onBlur={commit}
      />
    </label>
  );
}
