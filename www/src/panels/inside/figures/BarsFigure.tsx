import { scaleLinear, scaleLog } from "d3-scale";
import { useState } from "preact/hooks";
import { formatNumber, isNumber } from "../../../ui/format";
import { ItemPicker } from "./ItemPicker";
import type { FigureOf } from "./types";

/** Many bars with labels this short, such as numbered singular values, stand side by side. */
const SHORT_LABEL = 4;
const MOST_IN_ROWS = 8;
/** A log scale leaves out what lies further than this below its top. */
const WIDEST_RATIO = 1e6;

/** Gives each value's length in percent. A value that is not finite fills the bar. */
function lengthsOf({ bars, log, threshold }: FigureOf<"bars">): (value: number) => string {
  const values = [...bars.map((bar) => bar.value), threshold].filter(isNumber).filter((value) => !log || value > 0);
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const scale = log
    ? scaleLog([Math.max(lowest / 2, highest / WIDEST_RATIO), highest * 1.2], [0, 100])
    : scaleLinear([Math.min(0, lowest), highest * 1.05], [0, 100]);
  return (value) => `${isNumber(value) ? scale.clamp(true)(value) || 0 : 100}%`;
}

const inWords = (value?: number) => (isNumber(value) ? formatNumber(value) : "∞");

function InRows(figure: FigureOf<"bars">) {
  const length = lengthsOf(figure);
  return (
    <ul class="bar-rows">
      {figure.bars.map(({ label, value, marked }, index) => (
        <li key={index}>
          <span>{label}</span>
          <span class="track">
            <span class={marked ? "bar marked" : "bar"} style={{ width: length(value) }} />
            {isNumber(figure.threshold) && <span class="threshold" style={{ left: length(figure.threshold) }} />}
          </span>
          {marked ? <strong>{inWords(value)}</strong> : <span>{inWords(value)}</span>}
        </li>
      ))}
    </ul>
  );
}

function Upright(figure: FigureOf<"bars">) {
  const { axis, bars, threshold } = figure;
  const [chosen, setChosen] = useState(0);
  const [length, index] = [lengthsOf(figure), Math.min(chosen, bars.length - 1)];
  const words = `${axis} ${bars[index]?.label}: ${inWords(bars[index]?.value)}`;
  const labelEvery = Math.ceil(bars.length / 12);
  return (
    <ItemPicker
      label={axis}
      count={bars.length}
      index={index}
      reading={words}
      spoken={words}
      itemAt={(x) => Math.floor(x * bars.length)}
      onChoose={setChosen}
    >
      <div class="upright-bars">
        {bars.map(({ label, value, marked }, place) => (
          <div
            key={label}
            class={marked ? "bar marked" : "bar"}
            data-chosen={place === index}
            style={{ height: length(value) }}
          >
            {place % labelEvery === 0 && <span>{label}</span>}
          </div>
        ))}
        {isNumber(threshold) && <div class="threshold" style={{ bottom: length(threshold) }} />}
      </div>
    </ItemPicker>
  );
}

export function BarsFigure(figure: FigureOf<"bars">) {
  const { axis, log, bars, threshold } = figure;
  if (bars.length === 0) return <p class="hint">There is nothing to compare yet.</p>;
  const upright = bars.length > MOST_IN_ROWS && bars.every(({ label }) => label.length <= SHORT_LABEL);
  return (
    <>
      <p class="hint">
        {axis}
        {log && ", on a log scale"}.
        {isNumber(threshold) && ` The dashed line is the threshold, ${formatNumber(threshold)}.`}
      </p>
      {upright ? <Upright {...figure} /> : <InRows {...figure} />}
    </>
  );
}
