import { At, Bubble, type Drawing, Fog, filled, outlined, stroked } from "./shapes";

const RESET = 1;
const WAS_HOME = 1;
const PLACES = ["home", "1", "2", "3", "4"];
const placeX = (place: number) => 84 + place * 50;

function Duck() {
  return (
    <g>
      <path d="M-18-8c4 5 10 5 15 3h14c8 1 8 17-4 17h-14c-9 0-13-10-11-20z" {...outlined("gold")} />
      <path d="M15-17l9 3-9 4z" {...outlined("orange")} />
      <circle cx={7} cy={-14} r={9.5} {...outlined("gold")} />
      <circle cx={10} cy={-16} r={1.5} {...filled("outline")} />
      <path d="M-8 1c3 6 10 6 13 1" {...stroked("outline", 1.2)} />
    </g>
  );
}

/** The marker is a toy duck on a line. The lamp lights when a reset finds it already at the jetty. */
export const FloatReset: Drawing = ({ state, last, steps }) => {
  const lit = last?.observation === WAS_HOME;
  return (
    <>
      <path d="M0 122q60-50 130-14t190-22v50H0z" {...filled("leaf")} opacity={0.45} />
      <path d="M232 44a10 10 0 0 1 16-11a14 14 0 0 1 26 2a8 8 0 0 1 2 16h-40a5 5 0 0 1-4-7z" {...filled("ripple")} />
      <rect y={122} width={320} height={78} {...filled("water")} />
      <path d="M14 122v48M44 122v48" {...stroked("dark-wood", 6)} />
      <rect x={-4} y={112} width={60} height={10} rx={3} {...filled("wood")} />
      <path d="M24 111V66" {...stroked("steel", 3)} />
      {lit && <circle key={steps} class="pops" cx={24} cy={56} r={21} {...filled("gold")} opacity={0.4} />}
      <circle cx={24} cy={56} r={10} {...outlined(lit ? "gold" : "pale")} />
      {PLACES.map((name, place) => (
        <g key={name} transform={`translate(${placeX(place)} 152)`}>
          <path d="M-18 0q4.5 5 9 0q4.5 5 9 0q4.5 5 9 0q4.5 5 9 0" {...stroked("ripple", 1.6)} />
          <text y={26}>{name}</text>
        </g>
      ))}
      {state === null ? (
        <Fog x={60} y={96} width={252} height={68} />
      ) : (
        <At x={placeX(state)} y={139}>
          <Duck />
        </At>
      )}
      {last?.action === RESET && (
        <Bubble key={steps} x={112} y={56}>
          {lit ? "It was home!" : "It was away"}
        </Bubble>
      )}
    </>
  );
};
