import { useState } from "preact/hooks";
import { formatNumber } from "../../../ui/format";
import { Table } from "../../../ui/Table";
import { TestChips } from "../../world/TestChips";
import { ItemPicker, nearest } from "./ItemPicker";
import { Ring, ringPlaces } from "./Ring";
import type { FigureOf } from "./types";

const [WIDTH, HEIGHT] = [420, 270];
const MOVES_SHOWN = 6;

export function GraphFigure({ title, domain, ...graph }: FigureOf<"graph"> & { title: string; domain?: string }) {
  const [chosen, setChosen] = useState(0);
  const index = Math.min(chosen, graph.nodes.length - 1);
  const node = graph.nodes[index];
  if (!node) return <p class="hint">There is nothing to draw yet.</p>;
  const words = `${index + 1}: ${node.label} (${formatNumber(100 * node.weight)}% of the whole)`;
  const moves = graph.edges
    .filter(({ from }) => from === index)
    .sort((one, other) => other.probability - one.probability);
  return (
    <>
      <ItemPicker
        label={title}
        count={graph.nodes.length}
        index={index}
        reading={words}
        spoken={words}
        itemAt={(x, y) => nearest(ringPlaces(graph, WIDTH, HEIGHT), x * WIDTH, y * HEIGHT)}
        onChoose={setChosen}
      >
        <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
          <Ring graph={graph} current={index} width={WIDTH} height={HEIGHT} />
        </svg>
      </ItemPicker>
      <Table
        label={`The likeliest moves from ${index + 1}`}
        columns={[`Likeliest moves from ${index + 1}`, "To", "Probability"]}
        rows={moves
          .slice(0, MOVES_SHOWN)
          .map(({ to, label, probability }) => [
            <TestChips key="step" domain={domain} words={label} />,
            to + 1,
            formatNumber(probability),
          ])}
      />
    </>
  );
}
