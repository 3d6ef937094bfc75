import type { ComponentChildren } from "preact";
import { builtMap } from "./Built";
import { HEADINGS, type MazeMap, Mouse, Surroundings, Wedge } from "./mazePieces";
import { At, Backdrop, Bubble, type Drawing, Eyes, filled, outlined, stroked } from "./shapes";

/** The open cells of a plan in which they are lettered in order from `a`, centred in the picture. */
function floorOf(plan: string[], cellSize: number) {
  const [left, top] = [160 - ((plan[0]?.length ?? 0) * cellSize) / 2, 100 - (plan.length * cellSize) / 2];
  const cells = plan
    .flatMap((line, row) =>
      [...line].map((letter, column) => ({
        letter,
        x: left + (column + 0.5) * cellSize,
        y: top + (row + 0.5) * cellSize,
      })),
    )
    .filter(({ letter }) => letter !== "#")
    .sort((one, other) => one.letter.localeCompare(other.letter));
  const side = cellSize - 2;
  const tiles = cells.map(({ letter, x, y }) => (
    <rect key={letter} x={x - side / 2} y={y - side / 2} width={side} height={side} rx={5} {...filled("tile")} />
  ));
  return { tiles, place: (cell: number) => ({ x: cells[cell]?.x ?? 0, y: cells[cell]?.y ?? 0 }) };
}

const CHEESE_FLOOR = floorOf(["abcde", "f#g#h", "i#k#j"], 58);
const CHEESE_CELL = 10;
const CHEESE_WALLS = ["1001", "1010", "1000", "1100", "0101", "0111", "0111"];
const SEES_CHEESE = 6;
/** For going north, south, east and west. */
const COMPASS_TURNS = [0, 180, 90, -90];

export const Cheese: Drawing = ({ state, last }) => {
  const turn = COMPASS_TURNS[last?.action ?? 0];
  const { x, y } = CHEESE_FLOOR.place(state ?? 0);
  return (
    <>
      <Backdrop colour="wall" />
      {state === null ? (
        <Surroundings walls={CHEESE_WALLS[last?.observation ?? -1] ?? "????"}>
          {last?.observation === SEES_CHEESE && (
            <At x={0} y={14}>
              <Wedge />
            </At>
          )}
          <At x={0} y={0} turn={turn}>
            <Mouse />
          </At>
        </Surroundings>
      ) : (
        <>
          {CHEESE_FLOOR.tiles}
          <At {...CHEESE_FLOOR.place(CHEESE_CELL)}>
            <Wedge />
          </At>
          <At x={x} y={state === CHEESE_CELL ? y - 26 : y} turn={turn}>
            <Mouse />
          </At>
        </>
      )}
    </>
  );
};

function Robot() {
  return (
    <g>
      <path d="M0-11v-7M-20 1h40" {...stroked("steel")} />
      <circle cy={-19} r={2.6} {...outlined("red")} />
      <rect x={-11} y={10} width={22} height={8} rx={4} {...outlined("steel")} />
      <rect x={-14} y={-12} width={28} height={24} rx={7} {...outlined("blue")} />
      <rect x={-9.5} y={-7} width={19} height={12} rx={5} {...filled("snow")} />
      <Eyes apart={4.5} y={-1} radius={1.9} />
    </g>
  );
}

function Exit({ good }: { good: boolean }) {
  return (
    <g class="on-bright">
      <rect x={-27} y={-27} width={54} height={54} rx={5} {...filled(good ? "green" : "red")} />
      <text class="large">{good ? "+1" : "−1"}</text>
    </g>
  );
}

const ROOM = floorOf(["abcd", "e#fg", "hijk"], 58);
const ROOM_WALLS = ["?0?1", "?1?0", "?0?0", "?1?1"];
const EXIT_CELLS = [3, 6];
const SEES_GOOD_EXIT = 4;

export const FourByThree: Drawing = ({ state, last }) => (
  <>
    <Backdrop colour="wall" />
    {state === null ? (
      <Surroundings walls={ROOM_WALLS[last?.observation ?? -1] ?? "????"}>
        {last && last.observation >= SEES_GOOD_EXIT && <Exit good={last.observation === SEES_GOOD_EXIT} />}
        <Robot />
      </Surroundings>
    ) : (
      <>
        {ROOM.tiles}
        {EXIT_CELLS.map((cell, index) => (
          <At key={cell} {...ROOM.place(cell)}>
            <Exit good={index === 0} />
          </At>
        ))}
        <At {...ROOM.place(state)}>
          <Robot />
        </At>
      </>
    )}
  </>
);

/** Seen from above, facing up. A sensor that reports a wall is lit. */
function Rover({ walls }: { walls: string }) {
  return (
    <g>
      <rect x={-13} y={-7} width={26} height={14} rx={3} {...outlined("steel")} />
      <circle r={10.5} {...outlined("blue")} />
      <path d="M0-7l5 10l-5-2l-5 2z" {...filled("snow")} />
      {[...walls].map(
        (wall, side) =>
          wall === "1" && (
            <path key={side} d="M-6-16h12" transform={`rotate(${side * 90})`} {...stroked("orange", 3)} />
          ),
      )}
    </g>
  );
}

const STAR = (
  <path d="M0-15l4.4 9.6l10.4 1.2l-7.7 7.1l2 10.3L0 8l-9.1 5.2l2-10.3l-7.7-7.1l10.4-1.2z" {...outlined("gold")} />
);
const BUILDING = floorOf(["#abcde#", "fg#h#ij", "#k#l#m#", "no#p#qr", "#stuvw#"], 37);
const GOAL_CELL = 17;
const SEES_GOAL = 16;

/** A state is four times the cell plus the heading. An observation's bits are the sensors, front first. */
export const Hallway: Drawing = ({ state, last }) => {
  const atGoal = last?.observation === SEES_GOAL;
  const walls = last && !atGoal ? last.observation.toString(2).padStart(4, "0") : "????";
  return (
    <>
      <Backdrop colour="wall" />
      {state === null ? (
        <Surroundings walls={walls}>{atGoal ? STAR : <Rover walls={walls} />}</Surroundings>
      ) : (
        <>
          {BUILDING.tiles}
          <At {...BUILDING.place(GOAL_CELL)}>{STAR}</At>
          <At {...BUILDING.place(Math.floor(state / 4))} turn={(state % 4) * 90}>
            <Rover walls={walls} />
          </At>
        </>
      )}
    </>
  );
};

/** An arrow to the left or the right of a mouse that faces up. */
function Cue({ side }: { side: number }) {
  return (
    <g>
      <rect x={-14} y={-11} width={28} height={22} rx={5} {...outlined("gold")} />
      <path d="M8 0H-8m6-6l-6 6l6 6" transform={`rotate(${side * 180})`} {...stroked("outline", 2.5)} />
    </g>
  );
}

const T_FLOOR = floorOf(["#######i", "abcdefgh", "#######j"], 38);
/** For each side, the corridor's cells and the junction. */
const PLACES_PER_SIDE = 7;
const LEFT_ARM = 8;
const T_WALLS = ["0111", "0111", "0101", "1000", "????"];
const SEES_CORRIDOR = 2;
const LEAVES = 4;

/** The mouse runs to the right, so its left is up. State 0 is the beginning, before a side has been drawn. */
export const TMaze: Drawing = ({ state, last, steps }) => {
  if (state === null) {
    const seen = last?.observation ?? LEAVES;
    return (
      <>
        <Backdrop colour="wall" />
        <Surroundings walls={T_WALLS[seen] ?? "????"}>
          <Mouse />
        </Surroundings>
        {seen < SEES_CORRIDOR && (
          <At x={160} y={36} size={1.5}>
            <Cue side={seen} />
          </At>
        )}
      </>
    );
  }
  const side = Math.floor((state - 1) / PLACES_PER_SIDE);
  const arm = (side: number) => T_FLOOR.place(LEFT_ARM + side);
  return (
    <>
      <Backdrop colour="wall" />
      {T_FLOOR.tiles}
      {state > 0 && (
        <g key={side}>
          <At x={T_FLOOR.place(1).x} y={60} turn={90}>
            <Cue side={side} />
          </At>
          <At {...arm(side)} size={0.8}>
            <Wedge />
          </At>
        </g>
      )}
      {last?.observation === LEAVES && (
        <Bubble key={steps} {...arm(last.action - 1)}>
          {last.reward > 0 ? "+1" : "−1"}
        </Bubble>
      )}
      <At {...T_FLOOR.place(state === 0 ? 0 : state - side * PLACES_PER_SIDE)} turn={90} size={0.8}>
        <Mouse />
      </At>
    </>
  );
};

function mapOf({ tiles }: { tiles: ComponentChildren }, spot: MazeMap["spot"]): MazeMap {
  return {
    floor: (
      <>
        <Backdrop colour="wall" />
        {tiles}
      </>
    ),
    spot,
  };
}

const BUILT_IN_MAPS = new Map<string, MazeMap>([
  ["cheese", mapOf(CHEESE_FLOOR, (state) => ({ ...CHEESE_FLOOR.place(state), radius: 22 }))],
  ["maze-4x3", mapOf(ROOM, (state) => ({ ...ROOM.place(state), radius: 22 }))],
  [
    "hallway2",
    mapOf(BUILDING, (state) => {
      const [{ x, y }, [across, down]] = [BUILDING.place(Math.floor(state / 4)), HEADINGS[state % 4] ?? [0, 0]];
      return { x: x + across, y: y + down, radius: 6.5 };
    }),
  ],
  [
    "t-maze",
    // Each place is two states, one for each side that the cheese may be on, and is marked towards that side.
    mapOf(T_FLOOR, (state) => {
      const side = Math.max(0, Math.floor((state - 1) / PLACES_PER_SIDE));
      const { x, y } = T_FLOOR.place(state - side * PLACES_PER_SIDE);
      return { x, y: state === 0 ? y : y + 26 * (side - 0.5), radius: 12 };
    }),
  ],
]);

/** The map of a built-in maze, or of any world from the builder. */
export const MAPS = { get: (domain: string) => BUILT_IN_MAPS.get(domain) ?? builtMap(domain) };
