import { useRef, useState } from "preact/hooks";
import type { MazeCell, MazeDesign } from "../../engine/generated/types";
import { CELL, cuedGoals, goalLetter, Mark, PaintedMaze } from "../../panels/world/drawings/PaintedMaze";
import { Backdrop, filled, stroked } from "../../panels/world/drawings/shapes";
import { commit, preview, shownDesign } from "../../state/builder/editing";
import { ARROW_KEYS, clamp, followDrag, type Point } from "./drag";
import "../../panels/world/world.css";

const BRUSHES: Record<MazeCell, { title: string; help: string }> = {
  floor: { title: "Floor", help: "Drag across the grid to paint a floor for the agent." },
  wall: { title: "Wall", help: "A wall stops the agent." },
  start: { title: "Start", help: "Each round begins at a start. With none it begins at a cue, or else anywhere." },
  goal: { title: "Goal", help: "A goal pays, and ends the round." },
  cue: { title: "Cue", help: "A cue is seen on arrival. It shows which goal pays in this round." },
  trap: { title: "Trap", help: "A trap costs, and ends the round." },
  bonus: { title: "Bonus", help: "A bonus pays on each arrival. It is not seen, and the round goes on." },
};

type Place = [row: number, column: number];

/** Paints from one cell to another, with no diagonal step, which the agent could not take. */
function paint(cell: MazeCell, [row, column]: Place, [lastRow, lastColumn]: Place): void {
  const design = shownDesign.peek();
  if (!design || !("maze" in design)) return;
  const rows = design.maze.rows.map((cells) => [...cells]);
  for (;;) {
    rows[row]?.splice(column, 1, cell);
    if (row === lastRow && column === lastColumn) break;
    if (Math.abs(lastRow - row) > Math.abs(lastColumn - column)) row += Math.sign(lastRow - row);
    else column += Math.sign(lastColumn - column);
  }
  preview({ maze: { ...design.maze, rows } });
}

function Brushes({ brush, onChoose }: { brush: MazeCell; onChoose: (brush: MazeCell) => void }) {
  return (
    <fieldset class="brushes" aria-label="Paint with">
      {(Object.keys(BRUSHES) as MazeCell[]).map((cell) => (
        <button
          key={cell}
          type="button"
          class="button quiet"
          aria-pressed={cell === brush}
          onClick={() => onChoose(cell)}
        >
          <svg class="world-picture" viewBox="-20 -20 40 40" aria-hidden="true">
            <rect x={-20} y={-20} width={40} height={40} {...filled(cell === "wall" ? "wall" : "tile")} />
            <Mark cell={cell} />
          </svg>
          {BRUSHES[cell].title}
        </button>
      ))}
    </fieldset>
  );
}

/** The brushes, and the grid that they paint on. A button lies over each cell, for keys and screen readers. */
export function MazeCanvas({ maze }: { maze: MazeDesign }) {
  const [brush, setBrush] = useState<MazeCell>("floor");
  const [focused, setFocused] = useState(0);
  const area = useRef<HTMLFieldSetElement>(null);
  const [height, width, goals] = [maze.rows.length, maze.rows[0]?.length ?? 1, cuedGoals(maze)];
  const inside = (row: number, column: number): Place => [clamp(row, 0, height - 1), clamp(column, 0, width - 1)];
  const paintOnce = (from: Place, to: Place) => {
    paint(brush, from, to);
    commit();
  };

  const stroke = (press: PointerEvent) => {
    let last: Place | undefined;
    const move = ({ x, y }: Point) => {
      const place = inside(Math.floor(y * height), Math.floor(x * width));
      if (String(place) !== String(last)) paint(brush, last ?? place, place);
      last = place;
    };
    if (area.current) followDrag(press, area.current, { move, end: () => commit() });
  };
  const walk = (event: KeyboardEvent, [row, column]: Place) => {
    // On the projector, Space would otherwise run or pause.
    if (event.key === " ") return event.stopPropagation();
    const step = ARROW_KEYS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    // The agent in the picture beside it may answer to the same keys.
    event.stopPropagation();
    const next = inside(row + step[0], column + step[1]);
    if (event.shiftKey) paintOnce([row, column], next);
    area.current?.querySelectorAll("button")[next[0] * width + next[1]]?.focus();
  };

  const lines = [
    ...Array.from({ length: width - 1 }, (_, column) => `M${(column + 1) * CELL} 0V${height * CELL}`),
    ...Array.from({ length: height - 1 }, (_, row) => `M0 ${(row + 1) * CELL}H${width * CELL}`),
  ];
  return (
    <>
      <Brushes brush={brush} onChoose={setBrush} />
      <div class="canvas maze" style={{ "--columns": width, "--rows": height }}>
        <svg class="world-picture" viewBox={`0 0 ${width * CELL} ${height * CELL}`} aria-hidden="true">
          <Backdrop colour="wall" />
          <path d={lines.join("")} {...stroked("steel", 0.6)} opacity={0.35} />
          <PaintedMaze maze={maze} />
        </svg>
        <fieldset ref={area} aria-label="The maze" aria-describedby="maze-keys" onPointerDown={stroke}>
          {maze.rows.flat().map((cell, index) => {
            const [place, goal]: [Place, number] = [[Math.floor(index / width), index % width], goals.indexOf(index)];
            return (
              <button
                key={index}
                type="button"
                tabIndex={index === Math.min(focused, width * height - 1) ? 0 : -1}
                aria-label={`Row ${place[0] + 1}, column ${place[1] + 1}: ${cell}${goal < 0 ? "" : ` ${goalLetter(goal)}`}`}
                onFocus={() => setFocused(index)}
                onKeyDown={(event) => walk(event, place)}
                // A pointer has painted already.
                onClick={(event) => event.detail === 0 && paintOnce(place, place)}
              />
            );
          })}
        </fieldset>
      </div>
      <p class="hint canvas-help">
        <span class="for-pointer">{BRUSHES[brush].help}</span>
        <span class="for-keys" id="maze-keys">
          The arrow keys move, and Space paints. Shift with an arrow key does both.
        </span>
      </p>
    </>
  );
}
