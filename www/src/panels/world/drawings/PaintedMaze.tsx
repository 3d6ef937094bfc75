import type { MazeCell, MazeDesign } from "../../../engine/generated/types";
import { Wedge } from "./mazePieces";
import { filled, outlined, stroked } from "./shapes";

/** The side of a cell, before the maze is scaled to its picture. */
export const CELL = 40;

export const goalLetter = (goal: number) => String.fromCharCode(65 + goal);

/** The cells of the goals that a cue chooses between, counted row by row. */
export function cuedGoals({ rows }: MazeDesign): number[] {
  const cells = rows.flat();
  const goals = cells.flatMap((cell, index) => (cell === "goal" ? index : []));
  return cells.includes("cue") && goals.length > 1 ? goals : [];
}

/** The middle of a cell. */
export function centreOf({ rows }: MazeDesign, cell: number) {
  const width = rows[0]?.length ?? 1;
  return { x: ((cell % width) + 0.5) * CELL, y: (Math.floor(cell / width) + 0.5) * CELL };
}

/** What lies on a cell. A goal and a cue may show a goal's letter. */
export function Mark({ cell, letter }: { cell: MazeCell; letter?: string }) {
  switch (cell) {
    case "start":
      return <circle r={10} {...stroked("blue", 3.5)} />;
    case "goal":
      return (
        <g class="on-bright">
          <g transform="scale(0.85)">
            <Wedge />
          </g>
          {letter && <circle cx={-9} cy={-10} r={8} {...outlined("snow")} />}
          {letter && <text transform="translate(-9 -10)">{letter}</text>}
        </g>
      );
    case "trap":
      return <path d="M-9-9L9 9M9-9L-9 9" {...stroked("red", 5)} />;
    case "cue":
      return (
        <g class="on-bright">
          <path d="M0-16L16 0L0 16L-16 0z" {...outlined("pink")} />
          <text font-size={15}>{letter ?? "?"}</text>
        </g>
      );
    case "bonus":
      return <path d="M-8 0H8M0-8V8" {...stroked("green", 5)} />;
    default:
      return null;
  }
}

interface Props {
  maze: MazeDesign;
  /** The goal that pays in this round. */
  paying?: number | null;
  /** Leaves out the marks. */
  bare?: boolean;
}

/** The cells of a maze, from the origin on. */
export function PaintedMaze({ maze, paying = null, bare }: Props) {
  const [goals, side] = [cuedGoals(maze), CELL - 2];
  return (
    <g>
      {maze.rows.flat().map((cell, index) => {
        if (cell === "wall") return null;
        const [{ x, y }, goal] = [centreOf(maze, index), cell === "cue" ? (paying ?? -1) : goals.indexOf(index)];
        return (
          <g key={index} transform={`translate(${x} ${y})`}>
            <rect x={-side / 2} y={-side / 2} width={side} height={side} rx={4} {...filled("tile")} />
            <g opacity={paying !== null && goal >= 0 && goal !== paying ? 0.3 : undefined}>
              {!bare && <Mark cell={cell} letter={goal < 0 ? undefined : goalLetter(goal)} />}
            </g>
          </g>
        );
      })}
    </g>
  );
}
