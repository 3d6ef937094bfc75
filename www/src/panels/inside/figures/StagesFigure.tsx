import { Formula } from "../../../ui/Formula";
import { isNumber, NO_VALUE } from "../../../ui/format";
import { Table } from "../../../ui/Table";
import { TestChips } from "../../world/TestChips";
import { SlowMotion } from "./SlowMotion";
import type { FigureOf } from "./types";

const rounded = (value: number | null | undefined) => (isNumber(value) ? value.toFixed(3) : NO_VALUE);

type Props = FigureOf<"stages"> & { domain?: string };

function Stage({ domain, columns, stages, current }: Props & { current: number }) {
  const stage = stages[current];
  if (!stage) return null;
  const row = (test: string, column: number) => {
    const [before, after] = [stages[current - 1], stage].map((which) => which?.values[column]);
    const changed = rounded(before) !== rounded(after);
    return [
      <TestChips key="test" domain={domain} words={test} />,
      rounded(before),
      changed ? <strong key="after">{rounded(after)}</strong> : rounded(after),
      <span key="bar" class="track">
        <span
          class={changed ? "bar marked" : "bar"}
          style={{ width: `${Math.min(1, Math.max(0, after || 0)) * 100}%` }}
        />
      </span>,
    ];
  };
  return (
    <div class="stages stack">
      <Formula tex={stage.formula} block />
      <p class="reading">{stage.explanation}</p>
      <Table
        label={`The row before and after ${stage.name}`}
        columns={["Test", "Before", "After", "Probability, 0 to 1"]}
        rows={columns.map(row)}
      />
    </div>
  );
}

export function StagesFigure(figure: Props) {
  return (
    <SlowMotion label="Stage" names={figure.stages.map(({ name }) => name)} content={figure}>
      {(held, stage) => <Stage {...held} current={stage} />}
    </SlowMotion>
  );
}
