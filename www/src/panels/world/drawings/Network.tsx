import { At, Bubble, type Drawing, Eyes, Fog, filled, outlined, stroked } from "./shapes";

const CRASHED = 6;
const DOWN = 1;
const LEVEL_COLOURS = ["green", "green", "green", "gold", "gold", "orange", "red"];
const CLIENTS = [52, 100, 148];
/** The dial spans half a turn. */
const levelTurn = (level: number) => (level - 3) * 26;

function Dial({ load }: { load: number }) {
  return (
    <g transform="translate(250 122)">
      {LEVEL_COLOURS.map((colour, level) => (
        <path key={level} d="M-5-48h10" transform={`rotate(${levelTurn(level)})`} {...stroked(colour, 10)} />
      ))}
      <At x={0} y={0} turn={levelTurn(load)}>
        <path d="M-4 0L0-40L4 0a4 4 0 0 1-8 0" {...filled("steel")} />
      </At>
      <text y={24}>{load === CRASHED ? "crashed" : `load ${load}`}</text>
    </g>
  );
}

/** The server's face follows its load. The lamp on top is the operator's only, unreliable, signal. */
export const Network: Drawing = ({ state, last, steps }) => {
  const down = last?.observation === DOWN;
  const busy = state !== null && state > 0 && state < CRASHED;
  return (
    <>
      {CLIENTS.map((y) => {
        const wire = `M50 ${y}C84 ${y} 80 110 112 110`;
        return (
          <g key={y}>
            <path d={wire} {...stroked("pale")} />
            {busy && (
              <path
                d={wire}
                {...stroked("blue", 5)}
                stroke-dasharray={`0 ${40 / state}`}
                stroke-dashoffset={-steps * 3}
              />
            )}
            <rect x={18} y={y - 14} width={32} height={22} rx={3} {...outlined("water")} />
            <path d={`M14 ${y + 12}h40`} {...stroked("steel", 4)} />
          </g>
        );
      })}
      <g transform="translate(144 110)">
        <path d="M-11-48v-6a11 11 0 0 1 22 0v6z" {...outlined(down ? "red" : "green")} />
        <rect x={-32} y={-48} width={64} height={104} rx={8} {...outlined("pale")} />
        <rect x={-24} y={-39} width={48} height={40} rx={6} {...outlined("snow")} />
        <path d="M-20 16h28M-20 28h28M-20 40h28M19 16h0M19 28h0M19 40h0" {...stroked("steel", 4)} />
        {state === CRASHED && <path d="M-13-29l7 7m0-7l-7 7M6-29l7 7m0-7l-7 7M-8-11h16" {...stroked("outline")} />}
        {state !== null && state < CRASHED && (
          <>
            <Eyes apart={9} y={-26} radius={2.5} />
            <path d={`M-10-12q10 ${11 - state * 4.5} 20 0`} {...stroked("outline")} />
          </>
        )}
      </g>
      {state === null ? <Fog x={192} y={66} width={116} height={90} /> : <Dial load={state} />}
      {last && (
        <Bubble key={steps} x={144} y={24}>
          {down ? "Seems down" : "Seems up"}
        </Bubble>
      )}
    </>
  );
};
