// Changes to a graph. Each gives a new one, which the engine has yet to check.
import type { DesignArrow, DesignState, GraphDesign } from "../../engine/generated/types";
import { commit, shownDesign } from "../../state/builder/editing";
import { clamp, type Point } from "./drag";

/** In per cent of the picture, so that a state stays whole. */
const MARGIN = 10;

/** Applies a change to the graph as it is by then. */
export async function changeGraph(change: (graph: GraphDesign) => GraphDesign): Promise<void> {
  const design = shownDesign.peek();
  if (design && "graph" in design) await commit({ graph: change(design.graph) });
}

/** A name is one word in a file. */
export const asName = (text: string) => text.replace(/\s+/g, "-");

export const positionOf = ({ x, y }: Point) => ({
  x: clamp(Math.round(100 * x), MARGIN, 100 - MARGIN),
  y: clamp(Math.round(100 * y), MARGIN, 100 - MARGIN),
});

function freeName(taken: string[], nameOf: (index: number) => string): string {
  let index = 0;
  while (taken.includes(nameOf(index))) index++;
  return nameOf(index);
}

/** Of some evenly spaced points, that furthest from any state. */
function emptiestPoint({ states }: GraphDesign): Point {
  const points = [0.25, 0.72, 0.48].flatMap((y) => [0.5, 0.22, 0.78].map((x) => ({ x, y })));
  const room = ({ x, y }: Point) =>
    Math.min(...states.map((state) => Math.hypot(state.x - 100 * x, state.y - 100 * y)));
  return points.reduce((best, point) => (room(point) > room(best) ? point : best));
}

export function withNewState(graph: GraphDesign, point = emptiestPoint(graph)): GraphDesign {
  const names = graph.states.map(({ name }) => name);
  const name = freeName(names, (index) => String.fromCharCode(65 + index));
  const shows = graph.states.at(-1)?.shows ?? "light";
  return { ...graph, states: [...graph.states, { name, shows, isStart: false, ...positionOf(point) }] };
}

const changed = <Item>(items: Item[], index: number, changes: Partial<Item>) =>
  items.map((item, other) => (other === index ? { ...item, ...changes } : item));

export const withState = (graph: GraphDesign, index: number, changes: Partial<DesignState>) => ({
  ...graph,
  states: changed(graph.states, index, changes),
});

export const withArrow = (graph: GraphDesign, index: number, changes: Partial<DesignArrow>) => ({
  ...graph,
  arrows: changed(graph.arrows, index, changes),
});

/** The index of an item once another has been removed. */
const without = (removed: number, index: number) => index - Number(index > removed);

export const withoutState = (graph: GraphDesign, index: number) => ({
  ...graph,
  states: graph.states.toSpliced(index, 1),
  arrows: graph.arrows
    .filter(({ from, to }) => from !== index && to !== index)
    .map((arrow) => ({ ...arrow, from: without(index, arrow.from), to: without(index, arrow.to) })),
});

export const withNewAction = (graph: GraphDesign) => ({
  ...graph,
  actions: [...graph.actions, freeName(graph.actions, (index) => `action-${index + 2}`)],
});

export const withoutAction = (graph: GraphDesign, index: number) => ({
  ...graph,
  actions: graph.actions.toSpliced(index, 1),
  arrows: graph.arrows
    .filter(({ action }) => action !== index)
    .map((arrow) => ({ ...arrow, action: without(index, arrow.action) })),
});

export type Ends = Pick<DesignArrow, "from" | "action" | "to">;

export const hasArrow = ({ arrows }: GraphDesign, { from, action, to }: Ends) =>
  arrows.some((arrow) => arrow.from === from && arrow.action === action && arrow.to === to);

export const withNewArrow = (graph: GraphDesign, ends: Ends) =>
  hasArrow(graph, ends) ? graph : { ...graph, arrows: [...graph.arrows, { ...ends, chance: 100, reward: 0 }] };
