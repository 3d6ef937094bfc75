// What the built-in mazes and the painted ones are both drawn with.
import type { ComponentChildren } from "preact";
import { Eyes, filled, outlined, stroked } from "./shapes";

/** A maze without its agent, and where on it each state can be marked. */
export interface MazeMap {
  floor: ComponentChildren;
  spot: (state: number) => { x: number; y: number; radius: number };
}

/** Where in its cell each heading is marked, clockwise from the top. */
export const HEADINGS = [
  [0, -10],
  [10, 0],
  [0, 10],
  [-10, 0],
] as const;

/**
 * One cell and nothing beyond it. `walls` has a character for each side, clockwise from the top:
 * 1 for a wall, 0 for an opening, and ? where the agent has no sensor.
 */
export function Surroundings({ walls, y = 100, children }: { walls: string; y?: number; children: ComponentChildren }) {
  return (
    <g transform={`translate(160 ${y})`}>
      <rect x={-46} y={-46} width={92} height={92} rx={6} {...filled("tile")} />
      {[...walls].map((wall, side) => (
        <g key={side} transform={`rotate(${side * 90})`}>
          {wall === "1" && <path d="M-47-47h94" {...stroked("steel", 8)} />}
          {wall === "0" && <rect x={-42} y={-80} width={84} height={32} rx={5} {...filled("tile")} opacity={0.55} />}
          {wall === "?" && (
            <text class="large" transform={`translate(0 -68) rotate(${-side * 90})`}>
              ?
            </text>
          )}
        </g>
      ))}
      <g transform="scale(1.5)">{children}</g>
    </g>
  );
}

/** Seen from above, facing up. */
export function Mouse() {
  return (
    <g>
      <path d="M0 14q0 8 7 7t7-6" {...stroked("pink")} />
      <path d="M0-19c7 6 12 17 10 26c-2 11-18 11-20 0c-2-9 3-20 10-26z" {...outlined("snow")} />
      <circle cx={-9} cy={-4} r={5.5} {...outlined("pink")} />
      <circle cx={9} cy={-4} r={5.5} {...outlined("pink")} />
      <circle cy={-19} r={2} {...outlined("pink")} />
      <Eyes apart={3} y={-11} radius={1.2} />
    </g>
  );
}

export function Wedge() {
  return (
    <g>
      <path d="M-18-1L8-14q9 4 10 13v15h-36z" {...outlined("gold")} />
      <path d="M-18-1h36" {...stroked("outline", 1.2)} />
      <path d="M-9 7h0M3 9h0M11 4h0M5-6h0" {...stroked("orange", 5)} />
    </g>
  );
}
