import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useOnScreen } from "../ui/useOnScreen";
import "./inside.css";

interface Props {
  title: string;
  /** Is told whether it can be seen, and should ask the learner nothing while it cannot. */
  children: (onScreen: boolean) => ComponentChildren;
}

/** A card that can be closed. Its contents exist only while it is open. */
export function Fold({ title, children }: Props) {
  const { ref, onScreen } = useOnScreen<HTMLElement>();
  const [open, setOpen] = useState(true);
  return (
    <section ref={ref} class="card fold" aria-label={title}>
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <h2>{title}</h2>
        </summary>
        {open && children(onScreen)}
      </details>
    </section>
  );
}
