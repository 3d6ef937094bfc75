import { useLayoutEffect, useRef } from "preact/hooks";

const TAKES_TEXT = "input:not([type=checkbox], [type=range]), textarea, [contenteditable]";
const TAKES_ARROWS = "select, [type=range], [role=slider]";
const TAKES_SPACE = "button, summary, [type=checkbox]";

/** Whether the focus was last moved by a click. `:focus-visible` cannot say, since pressing a key turns it on. */
let clicked = false;
addEventListener("pointerdown", () => (clicked = true), true);
addEventListener("keydown", ({ key }) => (clicked &&= key !== "Tab"), true);

/** A click leaves the focus on a control that the user has done with, so that one keeps only its arrows. */
function usesKey(control: Element, key: string): boolean {
  if (control.closest(TAKES_TEXT)) return true;
  if (key.startsWith("Arrow")) return control.closest(TAKES_ARROWS) !== null;
  return !clicked && (control.matches("select") || (key === " " && control.matches(TAKES_SPACE)));
}

/** Page-wide shortcuts, by `KeyboardEvent.key` in lower case. A control that uses a key itself keeps it. */
export function useKeys(shortcuts: Record<string, () => unknown>): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  // An ordinary effect runs after painting, and would miss a key that is pressed as soon as its control appears.
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const [target, act] = [event.composedPath()[0] as HTMLElement, latest.current[event.key.toLowerCase()]];
      if (!act || usesKey(target, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      // A button or a tick box may still answer to the release of Space.
      if (event.key === " " && clicked) target.blur();
      act();
    };
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  }, []);
}
