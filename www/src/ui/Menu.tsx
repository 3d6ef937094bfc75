import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

/** A button of the header, and the sheet that it opens. The contents exist only while it is open. */
export function Menu({ title, icon, children }: { title: string; icon: IconName; children: ComponentChildren }) {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button quiet" popovertarget={id} aria-label={title}>
        <Icon name={icon} />
        <span class="wide-only">{title}</span>
      </button>
      <div id={id} popover="auto" class="card menu" onBeforeToggle={(event) => setOpen(event.newState === "open")}>
        {open && <div class="stack">{children}</div>}
      </div>
    </>
  );
}
