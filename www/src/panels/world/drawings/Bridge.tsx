import { At, Bubble, type Drawing, Fog, filled, outlined, stroked } from "./shapes";

const FAILED = 4;
const INSPECTIONS = 3;
const CONDITIONS = ["sound", "light rust", "moderate rust", "heavy rust", "failed"];
const FINDINGS = ["no damage", "light damage", "moderate damage", "heavy damage", "it has failed"];
/** Half of the truss, from its bank to the middle, and where rust spreads on it in three waves. */
const TRUSS = "M0 0h120M0 0l20-40h100M20-40l20 40l20-40l20 40l20-40l20 40";
const RUST = [
  "M30 0h12M66-28l4 8",
  "M76 0h22M28-40h18M8-16l5-10",
  "M4 0h16M78-40h36M44-8l12-24M104-32l12 24M84-8l8-16",
];

function Span({ state }: { state: number }) {
  return (
    <At x={40} y={112} turn={state === FAILED ? 22 : 0}>
      <path d={TRUSS} {...stroked("steel", 4)} />
      <path d={RUST.slice(0, state).join("")} {...stroked("rust", 6)} />
    </At>
  );
}

/** An action is a repair and an inspection. The van comes for any repair, and only an inspection reports. */
export const Bridge: Drawing = ({ state, last, steps }) => {
  const inspection = (last?.action ?? 0) % INSPECTIONS;
  const repairing = last !== null && last.action >= INSPECTIONS;
  return (
    <>
      <circle cx={286} cy={30} r={13} {...filled("gold")} />
      <rect y={152} width={320} height={48} {...filled("water")} />
      {state === null ? (
        <Fog x={44} y={62} width={232} height={62} />
      ) : (
        <>
          <Span state={state} />
          <g transform="matrix(-1 0 0 1 320 0)">
            <Span state={state} />
          </g>
          <text x={160} y={184}>
            {CONDITIONS[state]}
          </text>
        </>
      )}
      <path d="M0 112h44q4 50 36 88H0zM320 112h-44q-4 50-36 88h80z" {...filled("leaf")} />
      <At x={repairing ? 20 : -24} y={108}>
        <path d="M-17 0v-19h24l10 11v8z" {...outlined("orange")} />
        <path d="M4-16h2l7 8H4z" {...filled("snow")} />
        <path d="M-9 0h0M9 0h0" {...stroked("outline", 8)} />
      </At>
      {last && inspection > 0 && (
        <Bubble key={steps} x={160} y={34}>
          {`${inspection === 1 ? "A look" : "A scan"}: ${FINDINGS[last.observation]}`}
        </Bubble>
      )}
    </>
  );
};
