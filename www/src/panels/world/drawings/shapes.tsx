import type { ComponentChildren, FunctionComponent } from "preact";
import type { Scene } from "../../../engine/generated/types";

/** Draws in a box 320 wide and 200 high. Without a state or a game it shows only what the agent senses. */
export type Drawing = FunctionComponent<Scene & { domain: string }>;

/** The attributes for a shape in the colours that `world.css` names. */
export const filled = (colour: string) => ({ fill: `var(--${colour})` });
export const stroked = (colour: string, width = 2) => ({
  fill: "none",
  stroke: `var(--${colour})`,
  "stroke-width": width,
});
export const outlined = (colour: string) => ({ ...stroked("outline", 1.2), ...filled(colour) });

interface Placed {
  x: number;
  y: number;
  children?: ComponentChildren;
}

export function At({ x, y, turn = 0, size = 1, children }: Placed & { turn?: number; size?: number }) {
  return (
    <g class="glides" style={{ transform: `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${size})` }}>
      {children}
    </g>
  );
}

/** What the agent has just sensed. Give it the step as its key, so that a repeat shows as new. */
export function Bubble({ x, y, children }: Placed & { children: string }) {
  const width = children.length * 6.4 + 16;
  return (
    <g class="pops on-bright" transform={`translate(${x} ${y})`}>
      <rect x={-width / 2} y={-11} width={width} height={22} rx={11} {...outlined("snow")} />
      <text>{children}</text>
    </g>
  );
}

/** Covers the part of a picture that the agent cannot see. */
export function Fog({ x, y, width, height }: Placed & { width: number; height: number }) {
  return (
    <g class="muted">
      <rect x={x} y={y} width={width} height={height} rx={16} {...filled("fog")} />
      <text class="large" x={x + width / 2} y={y + height / 2}>
        ?
      </text>
    </g>
  );
}

export function Backdrop({ colour }: { colour: string }) {
  return <rect width="100%" height="100%" {...filled(colour)} />;
}

export function Eyes({ apart, y, radius = 1.6 }: { apart: number; y: number; radius?: number }) {
  return (
    <g {...filled("outline")}>
      <circle cx={-apart} cy={y} r={radius} />
      <circle cx={apart} cy={y} r={radius} />
    </g>
  );
}
