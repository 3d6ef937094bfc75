import { useEffect, useRef, useState } from "preact/hooks";
import { formatNumber } from "../../../ui/format";
import { TestChips } from "../../world/TestChips";
import { ItemPicker } from "./ItemPicker";
import type { FigureOf } from "./types";

/** A blue that shows on both themes. A cell is as opaque as its probability. */
const CELL_COLOUR = [30, 128, 214];

export function HeatMapFigure({
  title,
  domain,
  rows,
  columns,
  values,
  markedColumns,
}: FigureOf<"heatMap"> & { title: string; domain?: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [chosen, setChosen] = useState(1);
  useEffect(() => {
    if (values.length === 0) return;
    const pixels = Uint8ClampedArray.from(values.flatMap((value) => [...CELL_COLOUR, value * 255]));
    canvas.current?.getContext("2d")?.putImageData(new ImageData(pixels, columns.length), 0, 0);
  }, [values, columns.length]);

  const cell = Math.min(chosen, values.length - 1);
  const [row, column] = [Math.floor(cell / columns.length), cell % columns.length];
  const words = `p(${columns[column]} | ${rows[row]}) = ${formatNumber(values[cell])}`;
  const across = (place: number) => ({ left: `${(100 * place) / columns.length}%`, width: `${100 / columns.length}%` });
  return (
    <>
      <div class="with-axes">
        <p class="axis-name">Tests, the core tests first</p>
        <p class="axis-name upwards">Histories, the newest at the top</p>
        <ItemPicker
          label={title}
          count={values.length}
          index={cell}
          reading={words}
          spoken={words}
          rowLength={columns.length}
          itemAt={(x, y) => Math.floor(y * rows.length) * columns.length + Math.floor(x * columns.length)}
          onChoose={setChosen}
        >
          <canvas ref={canvas} class="heat-map" width={columns.length} height={rows.length} />
          {markedColumns.map((place) => (
            <div key={place} class="marked-column" style={across(place)} />
          ))}
          <div
            class="chosen-cell"
            style={{ ...across(column), top: `${(100 * row) / rows.length}%`, height: `${100 / rows.length}%` }}
          />
        </ItemPicker>
      </div>
      <div class="row apart hint">
        <span class="row">
          Probability: 0 <span class="heat-scale" /> 1
        </span>
        {markedColumns.length > 0 && (
          <details>
            <summary>The marked columns, from the left</summary>
            <ol>
              {markedColumns.map((place) => (
                <li key={place}>
                  <TestChips domain={domain} words={columns[place] ?? ""} />
                </li>
              ))}
            </ol>
          </details>
        )}
      </div>
    </>
  );
}
