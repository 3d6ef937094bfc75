import { isFixed } from "../../state/address";
import { preview } from "../../state/builder/editing";

/** In shares of an area's width and height. */
export interface Point {
  x: number;
  y: number;
}

export const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

/** Rows and columns that each arrow key moves by. */
export const ARROW_KEYS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Handlers {
  /** Is called for the press too. */
  move: (point: Point) => void;
  /** There is no point if the browser has taken the gesture for its own. */
  end: (point?: Point) => void;
}

/** Follows a mouse, a pen or a finger from its press to its release, inside the area or not. */
export function followDrag(press: PointerEvent, area: Element, { move, end }: Handlers): void {
  if (press.button !== 0 || !press.isPrimary || isFixed("domain")) return;
  const pointOf = ({ clientX, clientY }: PointerEvent) => {
    const { left, top, width, height } = area.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / height };
  };
  const drag = new AbortController();
  const listen = (type: `pointer${"move" | "up" | "cancel"}`, act: (point: Point) => void) => {
    const answer = (event: PointerEvent) => {
      if (event.pointerId !== press.pointerId) return;
      if (type !== "pointermove") drag.abort();
      act(pointOf(event));
    };
    addEventListener(type, answer, { signal: drag.signal });
  };
  listen("pointermove", move);
  listen("pointerup", end);
  listen("pointercancel", () => {
    preview(undefined);
    end();
  });
  move(pointOf(press));
}
