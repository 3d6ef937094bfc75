import type { Board } from "../../../engine/generated/types";
import { Surroundings } from "./mazePieces";
import { At, Backdrop, Bubble, type Drawing, Eyes, filled, stroked } from "./shapes";

const CELL = 15;
const GHOST_COLOURS = ["red", "pink", "green", "orange"];
const SIDES = [0, 1, 2, 3];
const [OPEN_BITS, SMELL_BIT, HEARING_BIT] = [4, 8, 9];
const DEATH = 0;

function Ghost({ colour }: { colour: string }) {
  return (
    <g>
      <path d="M-6.5 7V0a6.5 6.5 0 0 1 13 0v7l-3.2-2.5L0 7l-3.3-2.5z" {...filled(colour)} />
      <path d="M-2.6-.5h0M2.6-.5h0" {...stroked("snow", 4)} />
      <Eyes apart={2.6} y={0} radius={1} />
    </g>
  );
}

/** Facing up, like action 0. */
function Hero({ direction }: { direction: number }) {
  return <path d="M0 1L-4.5-5.4a7 7 0 1 0 9 0z" transform={`rotate(${direction * 90})`} {...filled("gold")} />;
}

function Maze({ game: { layout, pocman, ghosts, power, food }, direction }: { game: Board; direction: number }) {
  const width = layout[0]?.length ?? 1;
  const tiles = layout.join("");
  const place = (cell: number) => ({ x: 40 + (cell % width) * CELL, y: 15 + Math.floor(cell / width) * CELL });
  const from = (cell: number) => `M${place(cell).x} ${place(cell).y}`;
  const isWall = (cell: number) => tiles[cell] === "#";
  const joins = (cell: number) =>
    `${from(cell)}h${isWall(cell + 1) && (cell + 1) % width > 0 ? CELL : 0}${from(cell)}v${isWall(cell + width) ? CELL : 0}`;
  const walls = [...tiles].map((_, cell) => (isWall(cell) ? joins(cell) : "")).join("");
  const isBlock = (cell: number) =>
    (cell + 1) % width > 0 && [0, 1, width, width + 1].every((far) => isWall(cell + far));
  const blocks = [...tiles].map((_, cell) => (isBlock(cell) ? `${from(cell)}h${CELL}v${CELL}h${-CELL}z` : "")).join("");
  const dots = (tile: string) => food.map((cell) => (tiles[cell] === tile ? `${from(cell)}h0` : "")).join("");
  return (
    <>
      <path d="M30 126V5h260v121M30 144v151h260V144" {...stroked("blue", 1.5)} />
      <path d={walls} {...stroked("blue", 11)} />
      <path d={walls} {...stroked("night", 8)} />
      <path d={blocks} {...filled("night")} />
      <path d={dots(".")} {...stroked("snow", 3)} />
      <path d={dots("o")} {...stroked("snow", 8)} />
      <At {...place(pocman)}>
        <Hero direction={direction} />
      </At>
      {ghosts.map((cell, ghost) => (
        <At key={ghost} {...place(cell)}>
          <Ghost colour={power > 0 ? "blue" : (GHOST_COLOURS[ghost] ?? "red")} />
        </At>
      ))}
    </>
  );
}

function Senses({ bits, direction }: { bits: number; direction: number }) {
  const has = (bit: number) => ((bits >> bit) & 1) === 1;
  const others = [has(SMELL_BIT) && "Smells food", has(HEARING_BIT) && "Hears a ghost"].filter(Boolean);
  const words = bits === DEATH ? "Caught!" : others.join(" · ");
  return (
    <>
      <Surroundings
        y={136}
        walls={SIDES.map((side) => (bits === DEATH ? "?" : has(OPEN_BITS + side) ? 0 : 1)).join("")}
      >
        <At x={0} y={0} size={2.4}>
          <Hero direction={direction} />
        </At>
        {SIDES.filter(has).map((side) => (
          <g key={side} transform={`rotate(${side * 90}) translate(0 -68) rotate(${-side * 90}) scale(1.6)`}>
            <Ghost colour="red" />
          </g>
        ))}
      </Surroundings>
      {words && (
        <Bubble x={160} y={278}>
          {words}
        </Bubble>
      )}
    </>
  );
}

/** This picture is 300 high. */
export const PocMan: Drawing = ({ game, last }) => (
  <g class="on-night">
    <Backdrop colour="night" />
    {game && <Maze game={game} direction={last?.action ?? 1} />}
    {game && last?.observation === DEATH && (
      <Bubble x={160} y={150}>
        Caught! This is the next game.
      </Bubble>
    )}
    {!game && last && <Senses bits={last.observation} direction={last.action} />}
  </g>
);
