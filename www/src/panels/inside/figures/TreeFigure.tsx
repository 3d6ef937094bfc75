import { scaleLinear } from "d3-scale";
import { useState } from "preact/hooks";
import { counted, formatNumber, isNumber } from "../../../ui/format";
import { useWidth } from "../../../ui/useWidth";
import { ItemPicker, nearest } from "./ItemPicker";
import { SlowMotion } from "./SlowMotion";
import type { FigureOf } from "./types";

const MARGIN = 14;
const HEIGHT_IN_EMS = 20;

/** Depth runs to the right. Each node gets a band as high as its leaves need, and sits in the middle of it. */
function layOut(nodes: FigureOf<"tree">["nodes"], width: number, height: number) {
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
  const x = scaleLinear([0, Math.max(2, ...bands.map(({ depth }) => depth))], [MARGIN, width - MARGIN]);
  const y = scaleLinear([0, bands[0]?.leaves ?? 1], [MARGIN, height - MARGIN]);
  return bands.map(({ depth, top, leaves }) => ({ x: x(depth), y: y(top + leaves / 2) }));
}

function Branches({ title, nodes, lit }: Pick<FigureOf<"tree">, "nodes"> & { title: string; lit: number[] }) {
  const { ref, width, fontSize } = useWidth<HTMLDivElement>();
  const [chosen, setChosen] = useState<number>();
  const height = HEIGHT_IN_EMS * fontSize;
  const places = layOut(nodes, width, height);
  const index = Math.min(chosen ?? lit.at(-1) ?? 0, nodes.length - 1);
  const values = nodes.map(({ value }) => value).filter(isNumber);
  const shade = scaleLinear([Math.min(...values), Math.max(...values)], [100, 10]);
  const size = (visits: number) => Math.sqrt(visits / Math.max(1, nodes[0]?.visits ?? 1));
  const node = nodes[index];
  const words = node ? `${node.label}: ${counted(node.visits, "visit")}, value ${formatNumber(node.value)}` : "";
  return (
    <div ref={ref} class="measured">
      <ItemPicker
        label={title}
        count={nodes.length}
        index={index}
        reading={words}
        spoken={words}
        itemAt={(x, y) => nearest(places, x * width, y * height)}
        onChoose={setChosen}
      >
        <svg class="tree" width={width} height={height} aria-hidden="true">
          {nodes.map(({ parent, visits }, child) => {
            const [from, to] = [places[parent ?? -1], places[child]];
            if (!from || !to) return null;
            const middle = (from.x + to.x) / 2;
            const curve = `M${from.x} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
            return <path key={child} d={curve} data-lit={lit.includes(child)} stroke-width={0.8 + 5 * size(visits)} />;
          })}
          {nodes.map(({ visits, value }, place) => (
            <circle
              key={place}
              cx={places[place]?.x}
              cy={places[place]?.y}
              r={2.5 + 9 * size(visits)}
              data-lit={lit.includes(place)}
              data-chosen={place === index}
              style={{ "--shade": `${isNumber(value) ? shade(value) : 0}%` }}
            />
          ))}
        </svg>
      </ItemPicker>
    </div>
  );
}

export function TreeFigure({ title, ...tree }: FigureOf<"tree"> & { title: string }) {
  return (
    <SlowMotion label="Phase" names={tree.phases.map(({ name }) => name)} content={tree}>
      {({ nodes, phases }, stage) => (
        <>
          <p class="reading">{phases[stage]?.explanation}</p>
          <Branches title={title} nodes={nodes} lit={phases[stage]?.nodes ?? []} />
          <p class="hint">Larger means more visits, and bluer a lower value. The phase’s nodes are ringed in orange.</p>
          <ol class="hint">
            {phases[stage]?.tests.map((test) => (
              <li key={test}>{test}</li>
            ))}
          </ol>
        </>
      )}
    </SlowMotion>
  );
}
