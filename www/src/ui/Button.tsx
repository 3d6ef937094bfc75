import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  onClick: () => void;
  icon?: IconName;
  /** Names a button that shows only an icon. */
  label?: string;
  title?: string;
  kind?: "primary" | "quiet";
  disabled?: boolean;
  pressed?: boolean;
  expanded?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, icon, label, title, kind, disabled, pressed, expanded, children }: Props) {
  return (
    <button
      type="button"
      class={["button", kind, children === undefined && "icon-only"].filter(Boolean).join(" ")}
      aria-label={label}
      aria-pressed={pressed}
      aria-expanded={expanded}
      title={title ?? label}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
