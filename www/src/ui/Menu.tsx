import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

/** A button of the header, and the sheet that it opens. The contents exist only while it is open. */
export function Menu({ title, icon, children }: { title: string; icon: IconName; children: ComponentChildren }) {
  const id = useId();
  const [open, setOpen] = useState(false);
  const sheet = useRef<HTMLDivElement>(null);
  // A link that is followed from the sheet must not leave it over the new page.
  useEffect(() => {
    const close = () => sheet.current?.hidePopover();
    addEventListener("hashchange", close);
    return () => removeEventListener("hashchange", close);
  }, []);
  return (
    <>
      <button type="button" class="button quiet" popovertarget={id} aria-label={title}>
        <Icon name={icon} />
        <span class="menu-title">{title}</span>
      </button>
      <div
        ref={sheet}
        id={id}
        popover="auto"
        class="card menu"
        onBeforeToggle={(event) => setOpen(event.newState === "open")}
      >
        {open && <div class="stack">{children}</div>}
      </div>
    </>
  );
}
