import { useState } from "preact/hooks";
import { fitAxis } from "../../../charts/axes";
import { formatNumber, isNumber } from "../../../ui/format";
import { TestChips } from "../../world/TestChips";
import { ItemPicker } from "./ItemPicker";
import type { FigureOf } from "./types";

/** Many bars with labels this short, such as numbered singular values, stand side by side. */
const SHORT_LABEL = 4;
const MOST_IN_ROWS = 8;
/** A log scale leaves out what lies further than this below its top. */
const WIDEST_RATIO = 1e6;

interface Props extends FigureOf<"bars"> {
  /** What the bars stand for. */
  items?: string;
  /** Given where the bars are tests of this world. */
  testsOf?: string;
}

/** The ticks, and each value's length in percent. A value that is not finite fills the bar. */
function valueAxis({ axis, bars, log, threshold }: Props, tickCount: number) {
  const values = [...bars.map((bar) => bar.value), threshold].filter(isNumber).filter((value) => !log || value > 0);
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const ends = log ? [Math.max(lowest / 2, highest / WIDEST_RATIO), highest] : [Math.min(0, lowest), highest];
  const { share, ticks } = fitAxis({ label: axis, scale: log ? "log" : "linear" }, ends, tickCount, true);
  return { ticks, length: (value: number) => `${isNumber(value) ? 100 * share(value) : 100}%` };
}

const inWords = (value?: number) => (isNumber(value) ? formatNumber(value) : "∞");
const axisName = ({ axis, log }: Props) => (log ? `${axis} (log scale)` : axis);

function InRows(figure: Props) {
  const { ticks, length } = valueAxis(figure, 3);
  const { items, testsOf, bars, threshold } = figure;
  return (
    <div class="bar-rows">
      <p class="axis-names">
        <span>{items}</span>
        <span>{axisName(figure)}</span>
      </p>
      <ul>
        {bars.map(({ label, value, marked }, index) => (
          <li key={index}>
            <span>{testsOf ? <TestChips domain={testsOf} words={label} /> : label}</span>
            <span class="track">
              <span class={marked ? "bar marked" : "bar"} style={{ width: length(value) }} />
              {isNumber(threshold) && <span class="threshold" style={{ left: length(threshold) }} />}
            </span>
            {marked ? <strong>{inWords(value)}</strong> : <span>{inWords(value)}</span>}
          </li>
        ))}
      </ul>
      <p aria-hidden="true">
        <span class="ticks">
          {ticks.map(({ value, label }) => (
            <span key={value} style={{ left: length(value) }}>
              {label}
            </span>
          ))}
        </span>
      </p>
    </div>
  );
}

function Upright(figure: Props) {
  const { axis, items, bars, threshold } = figure;
  const [chosen, setChosen] = useState(0);
  const [{ ticks, length }, index] = [valueAxis(figure, 6), Math.min(chosen, bars.length - 1)];
  const words = `${axis} ${bars[index]?.label}: ${inWords(bars[index]?.value)}`;
  const labelEvery = Math.ceil(bars.length / 12);
  return (
    <>
      <p class="hint">{axisName(figure)}</p>
      <div class="upright">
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
            {ticks.map(({ value, label }) => (
              <div key={value} class="level" data-label={label} style={{ bottom: length(value) }} />
            ))}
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
          <p class="axis-name">{items}</p>
        </ItemPicker>
      </div>
    </>
  );
}

export function BarsFigure(figure: Props) {
  const { bars, threshold } = figure;
  if (bars.length === 0) return <p class="hint">There is nothing to compare yet.</p>;
  const upright = bars.length > MOST_IN_ROWS && bars.every(({ label }) => label.length <= SHORT_LABEL);
  return (
    <>
      {upright ? <Upright {...figure} /> : <InRows {...figure} />}
      {isNumber(threshold) && <p class="hint">The dashed line is the threshold, {formatNumber(threshold)}.</p>}
    </>
  );
}
