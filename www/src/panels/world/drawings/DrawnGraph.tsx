import type { DesignState, GraphDesign } from "../../../engine/generated/types";
import { formatPercent } from "../../../ui/format";
import { filled, stroked } from "./shapes";

const [HALF_HEIGHT, LETTER_WIDTH, LINE_HEIGHT, SERIES] = [14, 5.6, 10.5, 8];

interface Point {
  x: number;
  y: number;
}

/** A state's ellipse in the picture. */
export function shapeOf({ name, shows, x, y }: DesignState) {
  const halfWidth = Math.max(20, (Math.max(name.length, shows.length) * LETTER_WIDTH) / 2 + 9);
  return { x: x * 3.2, y: y * 2, halfWidth, halfHeight: HALF_HEIGHT };
}

/** Just outside a state, on the way to a point. */
function edgeOf(state: DesignState, towards: Point): Point {
  const { x, y, halfWidth, halfHeight } = shapeOf(state);
  const reach = Math.hypot((towards.x - x) / (halfWidth + 2), (towards.y - y) / (halfHeight + 2)) || 1;
  return { x: x + (towards.x - x) / reach, y: y + (towards.y - y) / reach };
}

function head(tip: Point, from: Point): string {
  const back = Math.atan2(from.y - tip.y, from.x - tip.x);
  const barb = (turn: number) => `M${tip.x} ${tip.y}l${6 * Math.cos(back + turn)} ${6 * Math.sin(back + turn)}`;
  return barb(0.45) + barb(-0.45);
}

/** An arrow bends to its left, so that the way back does not cover it. A loop stands away from the middle. */
function curveOf(from: DesignState, to: DesignState, lines: number): { path: string; label: Point } {
  const [one, other] = [shapeOf(from), shapeOf(to)];
  if (from === to) {
    const side = from.y < 22 || (from.y > 50 && from.y <= 78) ? 1 : -1;
    const [rim, far] = [one.y + side * (HALF_HEIGHT + 1), one.y + side * (HALF_HEIGHT + 24)];
    const [tip, bend] = [
      { x: one.x + 6, y: rim },
      { x: one.x + 18, y: far },
    ];
    const path = `M${one.x - 6} ${rim}C${one.x - 18} ${far} ${bend.x} ${far} ${tip.x} ${rim}${head(tip, bend)}`;
    return { path, label: { x: one.x, y: far + (side * (lines - 1) * LINE_HEIGHT) / 2 } };
  }
  const length = Math.hypot(other.x - one.x, other.y - one.y) || 1;
  const beside = (distance: number) => ({
    x: (one.x + other.x) / 2 + ((other.y - one.y) * distance) / length,
    y: (one.y + other.y) / 2 - ((other.x - one.x) * distance) / length,
  });
  const bend = beside(20);
  const [tail, tip] = [edgeOf(from, bend), edgeOf(to, bend)];
  const path = `M${tail.x} ${tail.y}Q${bend.x} ${bend.y} ${tip.x} ${tip.y}${head(tip, bend)}`;
  return { path, label: beside(14 + (lines * LINE_HEIGHT) / 2) };
}

interface Props {
  graph: GraphDesign;
  /** Of each arrow. */
  chances: number[];
  /** The state that the agent is in, or that is being edited. */
  current?: number | null;
}

/** States where they were put, each with what it shows, and the arrows between them. */
export function DrawnGraph({ graph: { states, arrows, actions }, chances, current }: Props) {
  const sights = [...new Set(states.map(({ shows }) => shows))];
  const words = (from: number, to: number) =>
    arrows.flatMap((arrow, index) => {
      if (arrow.from !== from || arrow.to !== to) return [];
      const [chance, { reward }] = [chances[index] ?? 1, arrow];
      const paid = reward !== 0 && `${reward > 0 ? "+" : "−"}${Math.abs(reward)}`;
      return [actions[arrow.action], chance < 1 && formatPercent(chance), paid].filter(Boolean).join(" ");
    });
  const curves = states.flatMap((start, from) =>
    states.flatMap((end, to) => {
      const lines = words(from, to);
      return lines.length > 0 ? { key: `${from} ${to}`, lines, ...curveOf(start, end, lines.length) } : [];
    }),
  );
  return (
    <g font-size={9.5}>
      <path d={curves.map(({ path }) => path).join("")} {...stroked("steel", 1.1)} />
      {curves.map(({ key, lines, label }) =>
        lines.map((line, index) => (
          <text
            key={key + line}
            class="haloed"
            x={label.x}
            y={label.y + (index - (lines.length - 1) / 2) * LINE_HEIGHT}
          >
            {line}
          </text>
        )),
      )}
      {states.map((state, index) => {
        const [{ x, y, halfWidth }, isCurrent] = [shapeOf(state), index === current];
        const colour = `series-${sights.indexOf(state.shows) % SERIES}`;
        return (
          <g key={index} transform={`translate(${x} ${y})`} style={isCurrent ? { color: "var(--on-accent)" } : {}}>
            {state.isStart && <path d={`M${-halfWidth - 12} 0h10m-4-3l4 3l-4 3`} {...stroked("blue", 1.6)} />}
            <ellipse
              rx={halfWidth}
              ry={HALF_HEIGHT}
              {...stroked(colour, 1.6)}
              {...filled(isCurrent ? colour : "tile")}
            />
            <text y={-5} font-weight={600}>
              {state.name}
            </text>
            <text y={5} font-size={8.5}>
              {state.shows}
            </text>
          </g>
        );
      })}
    </g>
  );
}
