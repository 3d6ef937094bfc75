import { useEffect } from "preact/hooks";
import { keptInTab } from "../../state/keptInTab";

/** How far down each lesson was when the reader left it for another view, or reloaded it. */
const leftAt = keptInTab<number>("lesson places");
/** Questions and formulas arrive after the text, and change its height for about this long. */
const SETTLING_MS = 3000;
const READER_ACTS = ["wheel", "pointerdown", "keydown"];

/** Scrolls to a place, and again whenever the page grows, until the reader acts. Gives the function that stops it. */
function holdPlace(top: number): () => void {
  const growth = new ResizeObserver(() => scrollTo(0, top));
  const release = () => {
    growth.disconnect();
    for (const act of READER_ACTS) removeEventListener(act, release);
  };
  growth.observe(document.body);
  for (const act of READER_ACTS) addEventListener(act, release);
  setTimeout(release, SETTLING_MS);
  return release;
}

/** Opens a lesson at its top, or where it was left. Gives the click handler for the element that holds the lesson. */
export function useReadingPlace(name: string) {
  useEffect(() => {
    const [top, note] = [leftAt.get(name), () => leftAt.set(name, scrollY)];
    leftAt.set(name);
    scrollTo(0, top ?? 0);
    const release = top ? holdPlace(top) : undefined;
    addEventListener("pagehide", note);
    return () => {
      release?.();
      removeEventListener("pagehide", note);
    };
  }, []);
  return ({ target }: MouseEvent) => {
    if ((target as Element).closest("a[href^='#']:not(.experiment, [href*='view=lessons'])")) leftAt.set(name, scrollY);
  };
}
