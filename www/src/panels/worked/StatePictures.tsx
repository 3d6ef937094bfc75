import type { ComponentChildren } from "preact";
import { domainTitle } from "../../engine/facts";
import type { Labels, Pair } from "../../engine/generated/types";
import { MAPS } from "../world/drawings/mazes";
import { filled, outlined } from "../world/drawings/shapes";
import { WorldPicture } from "../world/WorldPicture";
import { exact } from "./words";

type Spot = (state: number) => { x: number; y: number; radius: number };

/** Where each hidden state lies in the pictures that are not mazes. */
const SPOTS = new Map<string, Spot>([
  ["tiger", (door) => ({ x: 72 + 176 * door, y: 100, radius: 29 })],
  ["float-reset", (place) => ({ x: 86 + 50 * place, y: 130, radius: 23 })],
]);

const twoPlaces = (chance: number) => exact(Number(chance.toFixed(2)));

/** The world as the agent senses it, with some marks on top. */
function Sensed({ domain, last, children }: { domain: string; last?: Pair; children: ComponentChildren }) {
  const scene = { state: null, game: null, last: last ? { ...last, reward: 0 } : null, steps: 0 };
  return (
    <div class="marked-world">
      <WorldPicture domain={domain} scene={scene} blind label={`${domainTitle(domain)}, as the agent senses it`} />
      {children}
    </div>
  );
}

/** A disc that is bluer for a higher probability. */
function Chance({ x, y, radius, chance }: ReturnType<Spot> & { chance: number }) {
  return (
    <g class="on-bright" transform={`translate(${x} ${y})`}>
      <circle r={radius} {...outlined("snow")} />
      <circle r={radius - 0.6} {...filled("blue")} opacity={0.9 * chance} />
      {radius >= 12 && <text font-size={Math.min(15, 0.66 * radius)}>{twoPlaces(chance)}</text>}
    </g>
  );
}

/** Each hidden state's probability, at its place in the world. A world whose states have no places gets bars. */
export function BeliefPicture({ domain, belief, names }: { domain: string; belief: number[]; names: string[] }) {
  const map = MAPS.get(domain);
  const spot = map?.spot ?? SPOTS.get(domain);
  const possible = belief.flatMap((chance, state) => (chance > 0 ? { state, chance, name: names[state] ?? "" } : []));
  if (!spot) return <Bars label="The belief" rows={possible} />;
  const label = `The belief: ${possible.map(({ name, chance }) => `${name} ${exact(chance)}`).join(", ")}`;
  const marks = (
    <svg class={map ? "world-picture" : "world-picture marks"} viewBox="0 0 320 200" role="img" aria-label={label}>
      {map?.floor}
      {belief.map((chance, state) => (chance > 0 || !map) && <Chance key={state} {...spot(state)} chance={chance} />)}
    </svg>
  );
  return map ? marks : <Sensed domain={domain}>{marks}</Sensed>;
}

function Bars({ label, rows }: { label: string; rows: { name: string; chance: number }[] }) {
  return (
    <ul class="chance-bars" aria-label={label}>
      {rows.map(({ name, chance }) => (
        <li key={name} style={{ backgroundSize: `${100 * chance}% 100%` }}>
          {name} <strong>{exact(chance)}</strong>
        </li>
      ))}
    </ul>
  );
}

interface Props {
  domain: string;
  labels: Labels;
  last?: Pair;
  action: number;
  /** Of each observation, after the action. */
  chances: number[];
}

/** What the action may bring, on the world as the agent senses it. */
export function PredictionPicture({ domain, labels, last, action, chances }: Props) {
  const phrase = labels.actions[action]?.phrase;
  const rows = chances.flatMap((chance, seen) =>
    chance > 0 ? { name: labels.observations[seen]?.phrase ?? "", chance } : [],
  );
  const bars = <Bars label={`If you ${phrase}`} rows={rows} />;
  if (!MAPS.get(domain) && !SPOTS.has(domain)) return bars;
  return (
    <Sensed domain={domain} last={MAPS.get(domain) ? last : undefined}>
      <div class="marks predicted" data-world={domain}>
        <p aria-hidden="true">If you {phrase}</p>
        {bars}
      </div>
    </Sensed>
  );
}
