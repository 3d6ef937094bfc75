import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useOnScreen } from "./useOnScreen";

/** A card whose title alone shows at the foot of the window does not count as seen. */
const MORE_THAN_THE_TITLE = "0px 0px -80px 0px";

interface Props {
  title: string;
  /** Is told whether it can be seen, and should ask the learner nothing while it cannot. */
  children: (onScreen: boolean) => ComponentChildren;
}

/** A card that can be closed. Its contents stay as they were left. */
export function CollapsibleCard({ title, children }: Props) {
  const { ref, onScreen } = useOnScreen<HTMLElement>(MORE_THAN_THE_TITLE);
  const [open, setOpen] = useState(true);
  return (
    <section ref={ref} class="card collapsible" aria-label={title}>
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <h2>{title}</h2>
        </summary>
        {children(open && onScreen)}
      </details>
    </section>
  );
}
