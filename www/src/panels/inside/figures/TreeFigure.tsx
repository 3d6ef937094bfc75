import { scaleLinear } from "d3-scale";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../../ui/Button";
import { counted, formatNumber, isNumber } from "../../../ui/format";
import { Segmented } from "../../../ui/Segmented";
import { useWidth } from "../../../ui/useWidth";
import { simulationsOf, useSearchSteps } from "../../worked/useSearchSteps";
import { ItemPicker, nearest } from "./ItemPicker";
import type { FigureOf } from "./types";
import "../../worked/search.css";

const MARGIN = 14;
const HEIGHT_IN_EMS = 17;
const AXIS_IN_EMS = 2.6;
const [EXPANSION, ROLLOUT, BACKUP] = [1, 2, 3];

type Tree = FigureOf<"tree">;
type Nodes = Tree["nodes"];

/** Depth runs to the right. Each node gets a band as high as its leaves need, and sits in the middle of it. */
function layOut(nodes: Nodes, x: (depth: number) => number, height: number) {
  const bands = nodes.map(() => ({ leaves: 0, top: 0, used: 0, depth: 0 }));
  const parentBand = (node: number) => bands[nodes[node]?.parent ?? -1];
  for (const [node, band] of [...bands.entries()].reverse()) {
    band.leaves ||= 1;
    const parent = parentBand(node);
    if (parent) parent.leaves += band.leaves;
  }
  for (const [node, band] of bands.entries()) {
    const parent = parentBand(node);
    if (!parent) continue;
    Object.assign(band, { top: parent.top + parent.used, depth: parent.depth + 1 });
    parent.used += band.leaves;
  }
  const y = scaleLinear([0, bands[0]?.leaves ?? 1], [MARGIN, height - MARGIN]);
  return bands.map(({ depth, top, leaves }) => ({ x: x(depth), y: y(top + leaves / 2) }));
}

/** What can be seen in one phase: no new node before the expansion, and no new visit or mean before the backup. */
function viewOf({ nodes, phases }: Tree, phase: number, earlier?: Tree) {
  const [path = [], added = []] = [phases[BACKUP]?.nodes, phases[EXPANSION]?.nodes];
  const rolledOut = phases[ROLLOUT]?.tests ?? [];
  // A large tree is shown in part, so a node may have had another place before.
  const valueBefore = (place: number) => {
    const [now, before] = [nodes[place], earlier?.nodes[place]];
    return before && before.label === now?.label && before.parent === now.parent ? before.value : Number.NaN;
  };
  const hidden = phase < EXPANSION ? added : [];
  const reached = path.filter((place) => !hidden.includes(place));
  return {
    nodes: nodes.map((node, place) =>
      phase < BACKUP && path.includes(place) ? { ...node, visits: node.visits - 1, value: valueBefore(place) } : node,
    ),
    hidden,
    reached,
    lit: phases[phase]?.nodes ?? [],
    rolledOut: phase < ROLLOUT ? [] : rolledOut,
    depth: path.length - 1 + rolledOut.length,
  };
}

function Branches({
  title,
  nodes,
  hidden,
  reached,
  lit,
  rolledOut,
  depth,
}: ReturnType<typeof viewOf> & { title: string }) {
  const { ref, width, fontSize } = useWidth<HTMLDivElement>();
  const [chosen, setChosen] = useState<number>();
  useEffect(() => setChosen(undefined), [String(lit)]);
  const [height, axisHeight] = [HEIGHT_IN_EMS * fontSize, AXIS_IN_EMS * fontSize];
  const x = scaleLinear([0, Math.max(1, depth)], [MARGIN, width - MARGIN]);
  const places = layOut(nodes, x, height);
  const leaf = reached.at(-1) ?? 0;
  const index = chosen === undefined || hidden.includes(chosen) ? leaf : Math.min(chosen, nodes.length - 1);
  const values = nodes.map(({ value }) => value).filter(isNumber);
  const shade = scaleLinear([Math.min(...values), Math.max(...values)], [100, 10]);
  const size = (visits: number) => Math.sqrt(visits / Math.max(1, nodes[0]?.visits ?? 1));
  const node = nodes[index];
  const mean = isNumber(node?.value) ? `, mean score ${formatNumber(node.value)}` : "";
  const words = node ? `${index === 0 ? "The root" : node.label}: ${counted(node.visits, "visit")}${mean}` : "";
  const start = places[leaf] ?? { x: 0, y: 0 };
  return (
    <div ref={ref} class="measured">
      <ItemPicker
        label={title}
        count={nodes.length}
        index={index}
        reading={words}
        spoken={words}
        itemAt={(across, down) => nearest(places, across * width, down * (height + axisHeight))}
        onChoose={setChosen}
      >
        <svg class="tree" width={width} height={height + axisHeight} aria-hidden="true">
          {rolledOut.length > 0 && <path class="rollout" d={`M${start.x} ${start.y}H${x(depth)}`} />}
          {rolledOut.map((test, step) => (
            <circle key={test} class="rollout" cx={x(reached.length + step)} cy={start.y} r={4} />
          ))}
          {nodes.map(({ parent, visits }, child) => {
            const [from, to] = [places[parent ?? -1], places[child]];
            if (!from || !to || hidden.includes(child)) return null;
            const middle = (from.x + to.x) / 2;
            const curve = `M${from.x} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
            return <path key={child} d={curve} data-lit={lit.includes(child)} stroke-width={0.8 + 5 * size(visits)} />;
          })}
          {nodes.map(
            ({ visits, value }, place) =>
              !hidden.includes(place) && (
                <circle
                  key={place}
                  cx={places[place]?.x}
                  cy={places[place]?.y}
                  r={3.5 + 8 * size(visits)}
                  data-lit={lit.includes(place)}
                  data-chosen={place === index}
                  style={{ "--shade": `${isNumber(value) ? shade(value) : 0}%` }}
                />
              ),
          )}
          {x
            .ticks(Math.min(Math.max(1, depth), 8))
            .filter(Number.isInteger)
            .map((tests) => (
              <text key={tests} x={x(tests)} y={height + 0.9 * fontSize}>
                {tests}
              </text>
            ))}
          <text x={width / 2} y={height + 2.2 * fontSize}>
            Tests in the set
          </text>
        </svg>
      </ItemPicker>
    </div>
  );
}

/** The latest simulation of a tree search, one phase at a time. */
export function TreeFigure({ title, ...tree }: Tree & { title: string }) {
  const steps = useSearchSteps(tree);
  const view = viewOf(tree, steps.phase, steps.earlier);
  const controls = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // A replay draws the figure anew, and the button that started it loses the keyboard's focus.
    if (steps.isStepping && document.activeElement === document.body)
      controls.current?.querySelector("button")?.focus({ preventScroll: true });
  }, []);
  const isAtEnd = steps.isFinished && steps.phase === BACKUP;
  return (
    <div class="stack search-steps">
      <div ref={controls} class="row">
        <Button
          kind="primary"
          icon="step"
          label="Step to the next phase"
          disabled={!steps.canStep}
          onClick={steps.step}
        >
          Step
        </Button>
        <Button disabled={!steps.canStep} onClick={steps.nextSimulation}>
          {steps.isFinished ? "First simulation" : "Next simulation"}
        </Button>
        <strong>
          Simulation {formatNumber(simulationsOf(tree))}
          {isNumber(steps.total) && ` of ${formatNumber(steps.total)}`}
        </strong>
      </div>
      <Segmented
        label="Phase"
        options={tree.phases.map(({ name }, value) => ({ value, label: name }))}
        value={steps.phase}
        onChange={steps.setPhase}
      />
      <p class="reading" aria-live={steps.isStepping ? "polite" : "off"}>
        {tree.phases[steps.phase]?.explanation}
        {isAtEnd && " The search has ended, and Step replays it."}
      </p>
      <Branches title={title} {...view} />
      <p class="hint">Larger means more visits, and bluer a lower mean score. This phase is drawn in orange.</p>
      <ol aria-label="The tests of this simulation" style={{ "--tests": view.depth }}>
        {view.reached.slice(1).map((place) => (
          <li key={place}>{tree.nodes[place]?.label}</li>
        ))}
        {view.rolledOut.map((test) => (
          <li key={test} class="muted">
            {test} (rollout)
          </li>
        ))}
      </ol>
    </div>
  );
}
