import { useLayoutEffect, useRef } from "preact/hooks";
import { valuesOf } from "../../engine/links";

/** A section's name alone could be the id of something else in the page. */
export const idOfSection = (section: string) => `manual-${section}`;

const keyOf = (page = "", section = "") => `${page}#${section}`;

/** How far down the reader was on following a link from each place. Back leads there. */
const leftAt = new Map<string, number>();

/** Scrolls to the section that the address names. `ref` and `onClick` are for the element that holds the manual. */
export function usePlace(page?: string, section?: string) {
  const [ref, key] = [useRef<HTMLDivElement>(null), keyOf(page, section)];
  const arrive = (top?: number) => {
    const heading = section ? document.getElementById(idOfSection(section)) : null;
    if (top === undefined && heading) heading.scrollIntoView();
    else scrollTo(0, top ?? 0);
    const focused = heading ?? ref.current?.querySelector("h1");
    focused?.setAttribute("tabindex", "-1");
    focused?.focus({ preventScroll: true });
  };
  useLayoutEffect(() => {
    const top = leftAt.get(key);
    leftAt.delete(key);
    // The view that came before scrolls to the top as it goes, which can be after this one is drawn.
    let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(() => arrive(top))));
    arrive(top);
    return () => cancelAnimationFrame(frame);
  }, [key]);
  const onClick = ({ target }: MouseEvent) => {
    const link = (target as Element).closest("a[href^='#']")?.getAttribute("href");
    if (!link) return;
    const keys = valuesOf(link);
    const wanted = keys.get("view") === "manual" ? keyOf(keys.get("page"), keys.get("section")) : "";
    if (wanted === key) return arrive();
    leftAt.set(key, scrollY);
    leftAt.delete(wanted);
  };
  return { ref, onClick };
}
