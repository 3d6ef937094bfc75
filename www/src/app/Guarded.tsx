import type { ComponentChildren } from "preact";
import { isHidden, isLocked } from "./address";

/** Leaves out what the link lists under `hide`, and disables what it lists under `lock`. */
export function Guarded({ name, children }: { name: string; children: ComponentChildren }) {
  if (isHidden(name)) return null;
  return (
    <fieldset class="guarded" role="none" disabled={isLocked(name)}>
      {children}
    </fieldset>
  );
}
