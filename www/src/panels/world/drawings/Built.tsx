// A world from the builder, drawn as it was made.
import { useMemo } from "preact/hooks";
import type { BuiltWorld, MazeDesign, Scene } from "../../../engine/generated/types";
import { builtWorldOf } from "../../../state/builder/builtWorlds";
import { DrawnGraph, shapeOf } from "./DrawnGraph";
import { HEADINGS, type MazeMap, Mouse, Surroundings } from "./mazePieces";
import { CELL, centreOf, cuedGoals, PaintedMaze } from "./PaintedMaze";
import { At, Backdrop, Bubble, Fog } from "./shapes";

const MOST_SCALE = 1.45;
const TURNS = new Map(["north", "east", "south", "west"].map((action, quarters) => [action, 90 * quarters]));

/** Fits the open cells to the picture, without the walls around them. */
function frameOf(maze: MazeDesign) {
  const open = maze.rows.flat().flatMap((cell, index) => (cell === "wall" ? [] : centreOf(maze, index)));
  const span = (values: number[]) => {
    const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
    return { middle: (least + most) / 2, length: most - least + CELL };
  };
  const [across, down] = [span(open.map(({ x }) => x)), span(open.map(({ y }) => y))];
  const scale = Math.min(MOST_SCALE, 304 / across.length, 188 / down.length);
  const [left, top] = [160 - across.middle * scale, 100 - down.middle * scale];
  return { scale, left, top, transform: `translate(${left} ${top}) scale(${scale})` };
}

/** An agent that has yet to enter the maze is drawn where it will. */
const cellOf = ({ spots }: BuiltWorld, state: number) =>
  spots[state]?.place ?? spots.find(({ place }) => place !== null)?.place ?? 0;

type Props = Scene & { world: BuiltWorld };

function Maze({ world, maze, state, last, steps }: Props & { maze: MazeDesign }) {
  const spot = world.spots[state ?? -1];
  const floor = useMemo(() => <PaintedMaze maze={maze} paying={spot?.paying} />, [maze, spot?.paying]);
  const turn = spot?.heading == null ? TURNS.get(world.actions[last?.action ?? -1] ?? "") : 90 * spot.heading;
  if (state === null) {
    const walls = world.walls[last?.observation ?? -1] ?? "????";
    return (
      <>
        <Surroundings walls={walls}>
          <At x={0} y={0} turn={turn}>
            <Mouse />
          </At>
        </Surroundings>
        {last && walls === "????" && (
          <Bubble key={steps} x={160} y={32}>
            {world.observations[last.observation] ?? ""}
          </Bubble>
        )}
      </>
    );
  }
  return (
    <g transform={frameOf(maze).transform}>
      {floor}
      <g opacity={spot?.place === null ? 0.35 : undefined}>
        <At {...centreOf(maze, cellOf(world, state))} turn={turn} size={0.75}>
          <Mouse />
        </At>
      </g>
    </g>
  );
}

export function Built(props: Props) {
  const { world, state, last, steps } = props;
  if ("maze" in world.design)
    return (
      <>
        <Backdrop colour="wall" />
        <Maze {...props} maze={world.design.maze} />
      </>
    );
  if (state !== null)
    return <DrawnGraph graph={world.design.graph} chances={world.arrowChances} current={world.spots[state]?.place} />;
  return (
    <>
      <Fog x={16} y={16} width={288} height={168} />
      {last && (
        <Bubble key={steps} x={160} y={144}>
          {world.observations[last.observation] ?? ""}
        </Bubble>
      )}
    </>
  );
}

function mazeMap(world: BuiltWorld, maze: MazeDesign): MazeMap {
  const [{ scale, left, top, transform }, choices] = [frameOf(maze), cuedGoals(maze).length || 1];
  // The states of one cell share it: its headings go round its middle, and the goals that may pay go across.
  const spot = (state: number) => {
    const { heading = null, paying = null } = world.spots[state] ?? {};
    const [{ x, y }, [across, down]] = [centreOf(maze, cellOf(world, state)), HEADINGS[heading ?? -1] ?? [0, 0]];
    const share = paying === null ? 0 : CELL * ((paying + 0.5) / choices - 0.5);
    return {
      x: left + scale * (x + share + across / choices),
      y: top + scale * (y + down),
      radius: (scale * (heading === null ? 16 : 6.5)) / choices,
    };
  };
  const floor = (
    <>
      <Backdrop colour="wall" />
      <g transform={transform}>
        <PaintedMaze maze={maze} bare />
      </g>
    </>
  );
  return { floor, spot };
}

export function builtMap(domain: string): MazeMap | undefined {
  const world = builtWorldOf(domain);
  if (!world) return undefined;
  if ("maze" in world.design) return mazeMap(world, world.design.maze);
  const { graph } = world.design;
  const spot = (state: number) => {
    const drawn = graph.states[cellOf(world, state)];
    const { x = 0, y = 0, halfWidth = 0 } = drawn ? shapeOf(drawn) : {};
    return { x: x + halfWidth, y: y - 12, radius: 10 };
  };
  return { floor: <DrawnGraph graph={graph} chances={world.arrowChances} />, spot };
}
