import { useLayoutEffect, useRef } from "preact/hooks";
import type { Drawing } from "../../engine/generated/types";

/** The engine has escaped every label in it. */
export function Drawn({ drawing: { svg } }: { drawing: Drawing }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => ref.current?.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement),
    [svg],
  );
  return <div ref={ref} class="drawn" />;
}
