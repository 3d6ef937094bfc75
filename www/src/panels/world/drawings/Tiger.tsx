import { At, Backdrop, Bubble, type Drawing, Eyes, filled, outlined, stroked } from "./shapes";

const LISTEN = 0;
const DOORS = [72, 248];
const ARCH = "M-42 166V78a42 42 0 0 1 84 0v88z";

function TigerFace() {
  return (
    <g>
      <circle cx={-19} cy={-19} r={9} {...outlined("orange")} />
      <circle cx={19} cy={-19} r={9} {...outlined("orange")} />
      <ellipse rx={29} ry={25} {...outlined("orange")} />
      <ellipse cy={11} rx={14} ry={11} {...filled("snow")} />
      <path d="M0-24v9M-8-23l2 7M8-23l-2 7M-28-3l9 2M-27 6l8-1M28-3l-9 2M27 6l-8-1" {...stroked("outline", 2.5)} />
      <Eyes apart={10} y={-5} radius={2.8} />
      <path d="M-4 4h8L0 9z" {...outlined("pink")} />
      <path d="M0 9q-1 8-8 5M0 9q1 8 8 5" {...stroked("outline", 1.4)} />
    </g>
  );
}

function Prize() {
  return (
    <g>
      <path d="M0-16c-22-20-24 4 0 0c24 4 22-20 0 0" {...stroked("gold", 3)} />
      <rect x={-20} y={-8} width={40} height={32} rx={2} {...outlined("green")} />
      <rect x={-23} y={-16} width={46} height={10} rx={2} {...outlined("green")} />
      <rect x={-4} y={-16} width={8} height={40} {...outlined("gold")} />
    </g>
  );
}

function Visitor() {
  return (
    <g>
      <path d="M-13 30v-12a13 13 0 0 1 26 0v12z" {...outlined("blue")} />
      <circle cy={-5} r={11} {...outlined("pink")} />
      <Eyes apart={4} y={-6} radius={1.3} />
      <circle r={1.6} {...filled("outline")} />
    </g>
  );
}

/** The doors are see-through unless the picture is blind. Once one is opened, it shows what was found there. */
export const Tiger: Drawing = ({ state, last, steps }) => {
  const opened = last && last.action !== LISTEN ? last.action - 1 : undefined;
  const metTiger = last !== null && last.reward < 0;
  // After an opening, `state` is already the tiger's next place.
  const tigerDoor = opened === undefined ? state : metTiger ? opened : 1 - opened;
  return (
    <>
      <Backdrop colour="plaster" />
      <rect y={166} width={320} height={34} {...filled("wood")} opacity={0.5} />
      {DOORS.map((x, door) => (
        <g key={x} transform={`translate(${x} 0)`}>
          <path d={ARCH} {...stroked("dark-wood", 5)} {...filled(state === null ? "wood" : "tile")} />
          {state === null ? (
            <>
              <path d="M-21 44v120M0 38v126M21 44v120" {...stroked("dark-wood", 1)} />
              <circle cx={door === 0 ? 31 : -31} cy={112} r={4} {...outlined("gold")} />
            </>
          ) : (
            <At x={0} y={112}>
              {tigerDoor === door ? <TigerFace /> : <Prize />}
            </At>
          )}
        </g>
      ))}
      <At x={opened === undefined ? 160 : 132 + 56 * opened} y={154}>
        <Visitor />
      </At>
      {last && (
        <Bubble key={steps} x={DOORS[last.observation] ?? 0} y={20}>
          Grrr…
        </Bubble>
      )}
      {state !== null && opened !== undefined && (
        <text x={160} y={192}>
          {metTiger ? "The tiger! It will hide again." : "The prize! The tiger will hide again."}
        </text>
      )}
    </>
  );
};
