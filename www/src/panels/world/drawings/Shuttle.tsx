import { At, Backdrop, type Drawing, filled, outlined, stroked } from "./shapes";

/** For each state: how far across the shuttle is, and whether it faces the far station. */
const POSES: [x: number, outbound: boolean][] = [
  [246, false],
  [104, false],
  [160, false],
  [216, false],
  [104, true],
  [160, true],
  [216, true],
  [74, true],
];
/** For each observation: the station in the window, and how large it looms. */
const VIEWS: ([colour: string, size: number, words: string] | undefined)[] = [
  ["gold", 0.7, "The far station ahead"],
  ["blue", 0.7, "The near station ahead"],
  ["blue", 1.25, "Docked at the near station"],
  undefined,
  ["gold", 1.25, "Docked at the far station"],
];
const STARS = Array.from(
  { length: 44 },
  (_, star) => `M${(star * star * 53 + 9) % 320} ${(star * 83 + 7) % 200}h0`,
).join("");

function Station({ colour }: { colour: string }) {
  return (
    <g>
      <path d="M0-44v88M-24 0h48" {...stroked("snow", 3)} />
      <rect x={-13} y={-52} width={26} height={26} rx={2} {...outlined(colour)} />
      <rect x={-13} y={26} width={26} height={26} rx={2} {...outlined(colour)} />
      <path d="M0-52v26M-13-39h26M0 26v26M-13 39h26" {...stroked("outline", 1)} />
      <circle r={18} {...outlined("snow")} />
      <circle r={8} {...outlined(colour)} />
    </g>
  );
}

function Ship() {
  return (
    <g>
      <path d="M-18-4l-9 4l9 4z" {...filled("orange")} />
      <path d="M-6-7l-14-9l3 16l-3 16l14-9z" {...outlined("red")} />
      <path d="M-17-7c16-6 30-2 39 7c-9 9-23 13-39 7z" {...outlined("snow")} />
      <circle cx={6} r={4} {...outlined("blue")} />
    </g>
  );
}

function Porthole({ observation }: { observation: number | undefined }) {
  const view = VIEWS[observation ?? -1];
  return (
    <>
      {view && (
        <At x={160} y={90} size={view[1]}>
          <Station colour={view[0]} />
        </At>
      )}
      <circle cx={160} cy={90} r={76} {...stroked("steel", 7)} />
      <text x={160} y={185}>
        {view?.[2] ?? "Only stars"}
      </text>
    </>
  );
}

/** The station that was visited last is always drawn on the left. */
export const Shuttle: Drawing = ({ state, last }) => {
  const pose = POSES[state ?? -1];
  return (
    <g class="on-night">
      <Backdrop colour="night" />
      <path d={STARS} {...stroked("snow", 1.5)} opacity={0.6} />
      {pose ? (
        <>
          <At x={32} y={92}>
            <Station colour="blue" />
          </At>
          <At x={288} y={92}>
            <Station colour="gold" />
          </At>
          <At x={pose[0]} y={92} turn={pose[1] ? 0 : -180}>
            <Ship />
          </At>
          <text x={32} y={166}>
            near
          </text>
          <text x={288} y={166}>
            far
          </text>
        </>
      ) : (
        <Porthole observation={last?.observation} />
      )}
    </g>
  );
};
