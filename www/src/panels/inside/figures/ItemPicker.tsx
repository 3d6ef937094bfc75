import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  count: number;
  index: number;
  /** The chosen item, in words. */
  reading: ComponentChildren;
  spoken: string;
  /** How far the up and down arrows move. */
  rowLength?: number;
  /** The item under a place, which is given as shares of the width and the height. */
  itemAt: (x: number, y: number) => number;
  onChoose: (index: number) => void;
  children: ComponentChildren;
}

/** Lets the pointer or the arrow keys pick one item of a drawing, and says underneath what it is. */
export function ItemPicker({ label, count, index, reading, spoken, rowLength = 1, itemAt, onChoose, children }: Props) {
  const choose = (wanted: number) => wanted >= 0 && wanted < count && onChoose(wanted);
  const follow = (event: PointerEvent) => {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    choose(itemAt((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height));
  };
  const move = (event: KeyboardEvent) => {
    const moves: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -rowLength, ArrowDown: rowLength };
    const distance = moves[event.key];
    if (distance === undefined) return;
    event.preventDefault();
    choose(index + distance);
  };
  return (
    <>
      <div
        class="pointer-area"
        role="slider"
        tabIndex={0}
        aria-label={`${label}: read the values`}
        aria-valuemin={0}
        aria-valuemax={count - 1}
        aria-valuenow={index}
        aria-valuetext={spoken}
        onPointerMove={follow}
        onPointerDown={follow}
        onKeyDown={move}
      >
        {children}
      </div>
      <div class="reading">{reading}</div>
    </>
  );
}

/** The index of the place that lies closest to a point. */
export function nearest(places: readonly { x: number; y: number }[], x: number, y: number): number {
  const distances = places.map((place) => Math.hypot(place.x - x, place.y - y));
  return distances.indexOf(Math.min(...distances));
}
