import type { ComponentChildren } from "preact";

/** An explanation beside a result; a `problem` is also announced to screen readers. */
export function Notice({ problem, children }: { problem?: boolean; children: ComponentChildren }) {
  return (
    <div class={problem ? "notice problem" : "notice"} role={problem ? "alert" : undefined}>
      {children}
    </div>
  );
}
