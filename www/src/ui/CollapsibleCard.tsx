import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { InTab } from "./Tabs";
import { useOnScreen } from "./useOnScreen";

/** A card whose title alone shows at the foot of the window does not count as seen. */
const MORE_THAN_THE_TITLE = "0px 0px -80px 0px";

interface Props {
  title: string;
  /** Is told whether it can be seen, and should ask the learner nothing while it cannot. */
  children: (onScreen: boolean) => ComponentChildren;
}

/** A card that can be closed, unless a tab does that for it. Its contents stay as they were left. */
export function CollapsibleCard({ title, children }: Props) {
  const inTab = useContext(InTab);
  const { ref, onScreen } = useOnScreen<HTMLElement>(inTab ? undefined : MORE_THAN_THE_TITLE);
  const [open, setOpen] = useState(true);
  if (inTab)
    return (
      <section ref={ref} class="card" aria-label={title}>
        <h2 class="visually-hidden">{title}</h2>
        {children(onScreen)}
      </section>
    );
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
