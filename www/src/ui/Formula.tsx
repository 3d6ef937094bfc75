import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type temml from "temml";
import { useOnScreen } from "./useOnScreen";
import "./formula.css";

const typesetter = signal<typeof temml>();

/** TeX, set as MathML, which needs no fonts. The typesetter is fetched when a formula first comes into view. */
export function Formula({ tex, block }: { tex: string; block?: boolean }) {
  const { ref, onScreen } = useOnScreen<HTMLSpanElement>();
  const loaded = typesetter.value;
  useEffect(() => {
    // Should the download fail, the source stays in place of the formula.
    if (onScreen)
      import("./temml").then(
        (module) => (typesetter.value = module.default),
        () => {},
      );
  }, [onScreen]);
  useEffect(() => {
    if (!ref.current) return;
    ref.current.textContent = tex;
    // Temml draws \pmb with a style attribute, which the page's content policy forbids.
    const macros = { "\\pmb": "\\boldsymbol" };
    // Without `trust`, no command in a teacher's formula can make a link or load anything.
    loaded?.render(tex, ref.current, { displayMode: block, throwOnError: false, trust: false, maxExpand: 200, macros });
  }, [tex, block, loaded]);
  return <span ref={ref} class={block ? "formula block" : "formula"} />;
}
