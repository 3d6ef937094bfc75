import { At, Backdrop, Bubble, type Drawing, Fog, filled, outlined, stroked } from "./shapes";

const [PAINT, INSPECT, SHIP, REJECT] = [0, 1, 2, 3];
const BLEMISHED = 1;
const ROLLERS = [96, 128, 160, 192, 224];

function Vase({ painted, flawed }: { painted: boolean; flawed: boolean }) {
  return (
    <g>
      <path
        d="M-13-66h26c-10 14 16 20 14 42c-1 12-8 19-13 24h-28c-5-5-12-12-13-24c-2-22 24-28 14-42z"
        {...outlined(painted ? "blue" : "wood")}
      />
      {painted && <path d="M-22-32q5.5-7 11 0t11 0t11 0t11 0" {...stroked("snow")} />}
      {flawed && (
        <path d="M6-48l-7 13l9 7l-8 10l4 9" {...stroked("outline")} stroke-dasharray={painted ? "1 4" : undefined} />
      )}
    </g>
  );
}

/** A vase on a belt, with the four tools around it. The one that was just used stands out. */
export const Paint: Drawing = ({ state, last, steps }) => {
  const using = (tool: number) => last?.action === tool;
  const tool = (action: number) => ({ opacity: using(action) ? 1 : 0.4 });
  const [painted, flawed] = [state === 1 || state === 2, state === 2 || state === 3];
  const isNew = using(SHIP) || using(REJECT);
  return (
    <>
      <Backdrop colour="plaster" />
      <rect x={82} y={146} width={156} height={20} rx={10} {...filled("steel")} />
      {ROLLERS.map((x) => (
        <circle key={x} cx={x} cy={156} r={5} {...filled("pale")} />
      ))}
      {state === null ? (
        <Fog x={122} y={70} width={76} height={74} />
      ) : (
        <>
          <At x={160} y={145}>
            <Vase painted={painted} flawed={flawed} />
          </At>
          <text
            x={160}
            y={183}
          >{`${isNew ? "the next part: " : ""}${flawed ? "flawed" : "sound"}, ${painted ? "painted" : "bare"}`}</text>
        </>
      )}
      <g {...tool(PAINT)}>
        <At x={using(PAINT) ? 88 : 50} y={using(PAINT) ? 70 : 52} turn={using(PAINT) ? 20 : 0}>
          <rect x={-4} y={-27} width={9} height={8} rx={2} {...outlined("snow")} />
          <rect x={-12} y={-20} width={24} height={42} rx={6} {...outlined("blue")} />
          {using(PAINT) && (
            <path d="M12-24l40-6M12-22l42 8M12-20l38 22" {...stroked("blue", 3)} stroke-dasharray="0 7" />
          )}
        </At>
      </g>
      <g {...tool(INSPECT)}>
        <At x={using(INSPECT) ? 196 : 266} y={using(INSPECT) ? 96 : 46}>
          <circle r={17} {...stroked("steel", 4)} {...filled("ripple")} fill-opacity={0.4} />
          <path d="M13 13l15 15" {...stroked("dark-wood", 6)} />
        </At>
      </g>
      <g {...tool(REJECT)}>
        <path d="M20 128h40l-4 40H24z" {...outlined("red")} />
        <path d="M16 128h48M32 138l1 20M48 138l-1 20" {...stroked("outline", 1.5)} />
      </g>
      <g {...tool(SHIP)}>
        <path d="M288 138h12l9 12v10h-21z" {...outlined("snow")} />
        <rect x={250} y={126} width={38} height={34} rx={3} {...outlined("green")} />
        <circle cx={263} cy={162} r={6} {...outlined("steel")} />
        <circle cx={297} cy={162} r={6} {...outlined("steel")} />
      </g>
      {last && using(INSPECT) && (
        <Bubble key={steps} x={160} y={36}>
          {last.observation === BLEMISHED ? "A blemish!" : "Looks clean"}
        </Bubble>
      )}
    </>
  );
};
