import type { ComponentChildren } from "preact";
import { isHidden, isLocked } from "../state/address";

/** Leaves out what the link lists under `hide`, and disables what it lists under `lock`. */
export function Restrictable({ name, children }: { name: string; children: ComponentChildren }) {
  if (isHidden(name)) return null;
  return (
    <fieldset class="restrictable" role="none" disabled={isLocked(name)}>
      {children}
    </fieldset>
  );
}
