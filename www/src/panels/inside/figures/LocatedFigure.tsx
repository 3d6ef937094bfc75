import { arc, pie } from "d3-shape";
import type { LocatedStates } from "../../../engine/generated/types";
import { formatPercent } from "../../../ui/format";
import { MAPS } from "../../world/drawings/mazes";
import { WorldPicture } from "../../world/WorldPicture";

const LEAST_NAMED = 0.1;

interface SpotProps {
  shares: number[];
  colours: string[];
  radius: number;
}

const wordsOf = (shares: number[]) =>
  shares
    .flatMap((share, state) => (share >= LEAST_NAMED ? `${state + 1}\u00a0(${formatPercent(share)})` : []))
    .join(", ");

/** The learned states' shares of one true state, with the number of the largest. */
function Spot({ shares, colours, radius }: SpotProps) {
  const slice = arc<{ startAngle: number; endAngle: number }>().innerRadius(0).outerRadius(radius);
  return (
    <g class="on-bright">
      {pie()(shares).map((angles, state) => (
        <path key={state} d={slice(angles) ?? ""} fill={colours[state]} />
      ))}
      {radius > 8 && <circle r={8} fill="var(--snow)" />}
      {radius > 8 && <text>{shares.indexOf(Math.max(...shares)) + 1}</text>}
    </g>
  );
}

interface Props {
  domain: string;
  located: LocatedStates;
  /** Of the true states. */
  names: string[];
}

/** A model's hidden states on its world: on the map of a maze, or else beside a picture of each true state. */
export function LocatedFigure({ domain, located: { shares, colours }, names }: Props) {
  const map = MAPS.get(domain);
  const visited = shares.flatMap((shares, state) =>
    shares ? { shares, state, words: `${names[state]}: ${wordsOf(shares)}` } : [],
  );
  if (map)
    return (
      <svg
        class="world-picture"
        viewBox="0 0 320 200"
        role="img"
        aria-label={visited.map(({ words }) => words).join(". ")}
      >
        {map.floor}
        {visited.map(({ shares, state, words }) => {
          const { x, y, radius } = map.spot(state);
          return (
            <g key={state} transform={`translate(${x} ${y})`}>
              <title>{words}</title>
              <Spot shares={shares} colours={colours} radius={radius} />
            </g>
          );
        })}
      </svg>
    );
  return (
    <ul class="located">
      {visited.map(({ shares, state, words }) => (
        <li key={state}>
          <WorldPicture domain={domain} scene={{ state, game: null, last: null, steps: 0 }} label={names[state]} />
          <svg class="world-picture spot" viewBox="-15 -15 30 30" aria-hidden="true">
            <Spot shares={shares} colours={colours} radius={15} />
          </svg>
          <span class="hint">{words}</span>
        </li>
      ))}
    </ul>
  );
}
