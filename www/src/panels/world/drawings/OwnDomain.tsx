import { domainFacts } from "../../../engine/facts";
import { ask, userSources } from "../../../engine/pool";
import { builtWorldOf } from "../../../state/builder/builtWorlds";
import { formatNumber } from "../../../ui/format";
import { useAnswer } from "../../../ui/useAnswer";
import { Ring } from "../../inside/figures/Ring";
import { Built } from "./Built";
import { type Drawing, Fog, filled } from "./shapes";

const AREA = { width: 300, height: 160 };

/** Too many states for a graph: one square stands for each, in the order of the file. */
function StateGrid({ states, current }: { states: string[]; current: number }) {
  const columns = Math.ceil(Math.sqrt((states.length * AREA.width) / AREA.height));
  const [rows, size] = [Math.ceil(states.length / columns), AREA.width / columns];
  const lines = Array.from({ length: rows }, (_, row) => {
    return `M0 ${(row + 0.5) * size}h${Math.min(columns, states.length - row * columns) * size}`;
  });
  const [x, y] = [((current % columns) + 0.5) * size, (Math.floor(current / columns) + 0.5) * size];
  return (
    <>
      <g transform={`translate(10 8) scale(${Math.min(1, AREA.height / (rows * size))})`}>
        <path
          d={lines.join("")}
          stroke="var(--pale)"
          stroke-width={size * 0.85}
          stroke-linecap="butt"
          stroke-dasharray={`${size * 0.85} ${size * 0.15}`}
        />
        <circle cx={x - size * 0.075} cy={y} r={Math.max(4, size * 0.4)} {...filled("accent")} />
      </g>
      <text x={160} y={184}>{`${states[current]}, one of ${formatNumber(states.length)} states`}</text>
    </>
  );
}

/** A domain's tables, as its hidden states and the moves between them. */
const FromTables: Drawing = ({ domain, state }) => {
  // A domain that cannot be read is reported where the experiment is started.
  const graph = useAnswer(() => ask("stateGraph", domain), [domain, userSources.value.get(domain)]).value;
  const states = domainFacts(domain)?.states;
  if (state === null) return <Fog x={16} y={16} width={288} height={168} />;
  if (graph?.kind === "graph") return <Ring graph={graph} current={state} width={320} height={200} />;
  return graph === null && states ? <StateGrid states={states} current={state} /> : null;
};

/** A user's domain. One from the builder is drawn as it was made. */
export const OwnDomain: Drawing = (scene) => {
  const world = builtWorldOf(scene.domain);
  if (world === undefined) return null;
  return world ? <Built world={world} {...scene} /> : <FromTables {...scene} />;
};
