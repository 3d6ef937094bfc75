import { useRef, useState } from "preact/hooks";
import type { BuiltWorld, GraphDesign } from "../../engine/generated/types";
import { DrawnGraph, shapeOf } from "../../panels/world/drawings/DrawnGraph";
import { stroked } from "../../panels/world/drawings/shapes";
import { commit, preview } from "../../state/builder/editing";
import { Button } from "../../ui/Button";
import { Segmented } from "../../ui/Segmented";
import { ARROW_KEYS, followDrag, type Point } from "./drag";
import { changeGraph, positionOf, withNewArrow, withNewState, withState } from "./graphEdits";
import "../../panels/world/world.css";

const [WIDTH, HEIGHT] = [320, 200];
/** In per cent of the picture. */
const KEY_STEP = 5;
const TOOLS = [
  { value: "arrow", label: "Draw arrows" },
  { value: "move", label: "Move states" },
] as const;

interface Props {
  graph: GraphDesign;
  world: BuiltWorld;
  selected: number;
  onSelect: (state: number) => void;
}

/** The picture of a graph, on which states are moved and arrows are drawn. */
export function GraphCanvas({ graph, world, selected, onSelect }: Props) {
  const [tool, setTool] = useState<"arrow" | "move">("arrow");
  const [chosenAction, setAction] = useState(0);
  const [line, setLine] = useState<string>();
  const area = useRef<HTMLFieldSetElement>(null);
  const [action, shapes] = [Math.min(chosenAction, graph.actions.length - 1), graph.states.map(shapeOf)];
  const stateAt = (point: Point) =>
    shapes.findLastIndex(
      ({ x, y, halfWidth, halfHeight }) =>
        Math.abs(point.x * WIDTH - x) <= halfWidth && Math.abs(point.y * HEIGHT - y) <= halfHeight,
    );

  /** A loop is drawn by leaving a state and coming back. */
  const drawArrow = (from: number) => {
    let hasLeft = false;
    const move = (point: Point) => {
      hasLeft ||= stateAt(point) !== from;
      if (hasLeft) setLine(`M${shapes[from]?.x} ${shapes[from]?.y}L${point.x * WIDTH} ${point.y * HEIGHT}`);
    };
    const end = (point?: Point) => {
      const to = point && hasLeft ? stateAt(point) : -1;
      setLine(undefined);
      if (to >= 0) changeGraph((graph) => withNewArrow(graph, { from, action, to }));
    };
    return { move, end };
  };
  const moveState = (index: number) => {
    let grip: Point | undefined;
    const move = (point: Point) => {
      const { x = 0, y = 0 } = graph.states[index] ?? {};
      grip ??= { x: point.x - x / 100, y: point.y - y / 100 };
      preview({ graph: withState(graph, index, positionOf({ x: point.x - grip.x, y: point.y - grip.y })) });
    };
    return { move, end: () => commit() };
  };
  const drag = (press: PointerEvent, index: number) => {
    if (area.current) followDrag(press, area.current, tool === "arrow" ? drawArrow(index) : moveState(index));
  };
  const nudge = (event: KeyboardEvent, index: number, { x, y }: Point) => {
    const step = ARROW_KEYS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const position = positionOf({ x: (x + step[1] * KEY_STEP) / 100, y: (y + step[0] * KEY_STEP) / 100 });
    changeGraph((graph) => withState(graph, index, position));
  };
  const addState = () => {
    changeGraph((graph) => withNewState(graph));
    onSelect(graph.states.length);
  };

  return (
    <>
      <div class="row apart">
        <div class="row">
          <Segmented label="Dragging" options={TOOLS} value={tool} onChange={setTool} />
          {tool === "arrow" && graph.actions.length > 1 && (
            <select
              aria-label="Action of a new arrow"
              value={action}
              onChange={(event) => setAction(Number(event.currentTarget.value))}
            >
              {graph.actions.map((name, index) => (
                <option key={index} value={index}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </div>
        <Button icon="plus" onClick={addState}>
          Add a state
        </Button>
      </div>
      <div class="canvas graph">
        <svg class="world-picture" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
          <path d={line} {...stroked("accent", 1.5)} stroke-dasharray="3 4" />
          <DrawnGraph graph={graph} chances={world.arrowChances} current={selected} />
        </svg>
        <fieldset ref={area} aria-label="The states" aria-describedby="graph-keys">
          {graph.states.map((state, index) => (
            <button
              key={index}
              type="button"
              aria-label={`State ${state.name}, which shows ${state.shows}`}
              aria-pressed={index === selected}
              style={{ left: `${state.x}%`, top: `${state.y}%`, width: `${(200 * shapeOf(state).halfWidth) / WIDTH}%` }}
              onPointerDown={(press) => drag(press, index)}
              onKeyDown={(event) => nudge(event, index, state)}
              onClick={() => onSelect(index)}
            />
          ))}
        </fieldset>
      </div>
      <p class="hint canvas-help">
        <span class="for-pointer">
          {tool === "arrow" ? "Drag from one state to another, or out and back." : "Drag a state to move it."} Press a
          state to edit it.
        </span>
        <span class="for-keys" id="graph-keys">
          The arrow keys move a state. Space shows its settings and its arrows below.
        </span>
      </p>
    </>
  );
}
