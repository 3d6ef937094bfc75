import { useEffect, useRef } from "preact/hooks";

const TAKES_ALL_KEYS = "input:not([type=checkbox]), select, textarea, [role=slider], [contenteditable]";
const TAKES_SPACE = "button, summary, input";

/** Page-wide shortcuts, by `KeyboardEvent.key` in lower case. A control that uses a key itself keeps it. */
export function useKeys(shortcuts: Record<string, () => unknown>): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const [target, act] = [event.target as Element, latest.current[event.key.toLowerCase()]];
      const taken = target.closest(TAKES_ALL_KEYS) || (event.key === " " && target.closest(TAKES_SPACE));
      if (!act || taken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act();
    };
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  }, []);
}
