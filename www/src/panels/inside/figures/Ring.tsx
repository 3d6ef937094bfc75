import type { FigureOf } from "./types";
import "./ring.css";

interface Place {
  x: number;
  y: number;
  radius: number;
}

/** Nodes are named beside the ring while there are this few, and their names are this short. */
const [MOST_NAMED, LONGEST_NAME] = [12, 14];

const isNamed = ({ nodes }: FigureOf<"graph">) =>
  nodes.length <= MOST_NAMED && nodes.every(({ label }) => label.length <= LONGEST_NAME);

/** The nodes on an ellipse, the first on the left. Each one's area follows its weight. */
export function ringPlaces({ nodes }: FigureOf<"graph">, width: number, height: number): Place[] {
  const heaviest = Math.max(...nodes.map(({ weight }) => weight));
  const largest = Math.min(14, (1.3 * height) / nodes.length);
  return nodes.map(({ weight }, index) => {
    const angle = Math.PI * (1 + (2 * index) / nodes.length);
    return {
      x: width / 2 + (width / 2 - 48) * Math.cos(angle),
      y: height / 2 + (height / 2 - 32) * Math.sin(angle),
      radius: largest * (0.55 + 0.45 * Math.sqrt(weight / heaviest)),
    };
  });
}

/** A curve that bends to its left, so that the way back does not cover it, with its arrowhead. */
function arrow(from: Place, to: Place): string {
  if (from === to) return `M${from.x - 4} ${from.y - from.radius + 1}a6.5 6.5 0 1 1 8 0`;
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) / 7, y: (from.y + to.y) / 2 - (to.x - from.x) / 7 };
  const back = Math.atan2(bend.y - to.y, bend.x - to.x);
  const step = (length: number, turn: number) =>
    [length * Math.cos(back + turn), length * Math.sin(back + turn)] as const;
  const [across, down] = step(to.radius + 2, 0);
  const tip = `${to.x + across} ${to.y + down}`;
  return `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${tip}l${step(6, 0.45)}M${tip}l${step(6, -0.45)}`;
}

/** A graph as SVG shapes. The current node and the moves out of it stand out. */
export function Ring({
  graph,
  current,
  width,
  height,
}: {
  graph: FigureOf<"graph">;
  current: number;
  width: number;
  height: number;
}) {
  const places = ringPlaces(graph, width, height);
  const named = isNamed(graph);
  return (
    <g class="ring">
      {graph.edges.map(({ from, to, label, probability }, index) => {
        const [start, end] = [places[from], places[to]];
        return (
          start &&
          end && (
            <path
              key={index}
              d={arrow(start, end)}
              data-current={from === current}
              stroke-width={0.6 + 2 * probability}
            >
              <title>{label}</title>
            </path>
          )
        );
      })}
      {places.map(({ x, y, radius }, node) => (
        <g key={node} transform={`translate(${x} ${y})`} data-current={node === current}>
          <title>{graph.nodes[node]?.label}</title>
          <circle r={radius} />
          <text class={named ? "name" : "number"} y={named ? radius + 8 : 0}>
            {named ? graph.nodes[node]?.label : node + 1}
          </text>
        </g>
      ))}
    </g>
  );
}
