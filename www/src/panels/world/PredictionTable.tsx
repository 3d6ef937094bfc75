import type { Prediction } from "../../engine/generated/types";
import { isNumber, NO_VALUE } from "../../ui/format";
import "./prediction-table.css";

function Chance({ kind, value }: { kind: string; value: number | null }) {
  return (
    <td>
      <span class={`chance ${kind}`} style={{ backgroundSize: `${100 * (value || 0)}% 100%` }}>
        {isNumber(value) ? value.toFixed(2) : NO_VALUE}
      </span>
    </td>
  );
}

/** Learned probabilities beside the true ones, as numbers on bars. */
export function PredictionTable({ heading, predictions }: { heading: string; predictions: Prediction[] }) {
  const withTruth = predictions.some(({ truth }) => truth !== null);
  return (
    <table class="prediction-table" aria-label={heading}>
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          <th scope="col">Learned</th>
          {withTruth && <th scope="col">True</th>}
        </tr>
      </thead>
      <tbody>
        {predictions.map(({ words, learned, truth }, index) => (
          <tr key={index}>
            <th scope="row">{words}</th>
            <Chance kind="learned" value={learned} />
            {withTruth && <Chance kind="truth" value={truth} />}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
