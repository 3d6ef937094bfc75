// A control does what it showed when it was pressed. Pressing it takes the focus from a text field, and if that applied
// the typed value at once, the control could change or move before its release. So the value waits for the click.
import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";

const CLICKABLE = "button, a, label, summary";
/** These act at the press, even inside a label, and a menu may never report its release. */
const FIELDS = "select, textarea, input:not([type=checkbox], [type=radio])";
/** A release with no click after this long was a drag. A touch screen may send its click 300 ms late. */
const CLICK_WAIT_MS = 400;
const DRAG_PIXELS = 8;

const pressing = signal(false);
let pressedAt = { clientX: 0, clientY: 0 };
let noClick: ReturnType<typeof setTimeout> | undefined;
let typed: (() => Promise<unknown>) | undefined;
let applying: Promise<unknown> | undefined;

/** Says how to apply what has just been typed. The function that it returns takes that back. */
export function holdTyped(apply: () => Promise<unknown>): () => void {
  typed = apply;
  return () => {
    if (typed === apply) typed = undefined;
  };
}

function applyTyped(): void {
  applying = typed?.().finally(() => (applying = undefined)) ?? applying;
  typed = undefined;
}

/** For a field to call on Enter, and when it loses the focus. */
export function finishTyping(): void {
  if (!pressing.peek()) applyTyped();
}

/** Does `act` once the page shows what was typed before. */
export function afterTyping(act: () => unknown): void {
  if (applying) applying.then(act);
  else act();
}

/** `value`, except that it stands still from a press to its click. */
export function useAsPressed<Value>(value: Value): Value {
  const shown = useRef(value);
  if (!pressing.value) shown.current = value;
  return shown.current;
}

function endPress(): void {
  clearTimeout(noClick);
  if (!pressing.peek()) return;
  pressing.value = false;
  applyTyped();
}

const controlAt = ({ target }: Event) =>
  target instanceof Element && !target.closest(FIELDS) ? target.closest(CLICKABLE) : null;

addEventListener("pointerdown", (event) => {
  clearTimeout(noClick);
  const control = event.button === 0 ? controlAt(event) : null;
  pressing.value = control !== null;
  // Results that arrive can move a control from under the mouse. It still gets its click, unless the mouse moves away.
  if (event.isTrusted && event.pointerType === "mouse") control?.setPointerCapture(event.pointerId);
  pressedAt = { clientX: event.clientX, clientY: event.clientY };
});
addEventListener("pointermove", (event) => {
  if (!pressing.peek() || event.pointerType !== "mouse") return;
  const distance = Math.hypot(event.clientX - pressedAt.clientX, event.clientY - pressedAt.clientY);
  if (distance > DRAG_PIXELS) controlAt(event)?.releasePointerCapture(event.pointerId);
});
addEventListener("pointerup", () => {
  if (pressing.peek()) noClick = setTimeout(endPress, CLICK_WAIT_MS);
});
for (const type of ["click", "pointercancel", "contextmenu"]) addEventListener(type, endPress);
// This comes before the control's own handler, so that a change which the control makes builds on the typed one.
addEventListener(
  "click",
  (event) => {
    const control = controlAt(event);
    if (!control || !typed) return;
    applyTyped();
    // A link to another view must carry the new value, so it is followed once it does. With a key held it opens elsewhere.
    const isPlain = event.button === 0 && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (control instanceof HTMLAnchorElement && isPlain) {
      event.preventDefault();
      afterTyping(() => control.click());
    }
  },
  { capture: true },
);
