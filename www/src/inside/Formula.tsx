import { useEffect, useRef } from "preact/hooks";
import "./formula.css";

/** TeX, set as MathML, which needs no fonts. The source stands in until the typesetter has loaded. */
export function Formula({ tex, block }: { tex: string; block?: boolean }) {
  const ref = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    element.textContent = tex;
    // Without `trust`, no command in a teacher's formula can make a link or load anything.
    const options = { displayMode: block, throwOnError: false, trust: false, maxExpand: 200 };
    import("temml").then(({ default: temml }) => temml.render(tex, element, options));
  }, [tex, block]);
  return <span ref={ref} class={block ? "formula block" : "formula"} />;
}
