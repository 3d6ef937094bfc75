import type { Prediction } from "../../engine/generated/types";
import { isNumber, NO_VALUE } from "../../ui/format";
import { TestChips } from "./TestChips";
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

interface Props {
  heading: string;
  /** Follows the heading. */
  explanation?: string;
  predictions: Prediction[];
  /** The world whose icons stand for the words. */
  domain?: string;
  withWords?: boolean;
}

/** Learned probabilities beside the true ones, as numbers on bars. */
export function PredictionTable({ heading, explanation, predictions, domain, withWords }: Props) {
  const withTruth = predictions.some(({ truth }) => truth !== null);
  return (
    <table class="prediction-table" aria-label={heading}>
      <thead>
        <tr>
          <th scope="col">{explanation ? `${heading}: ${explanation}` : heading}</th>
          <th scope="col">Learned</th>
          {withTruth && <th scope="col">True</th>}
        </tr>
      </thead>
      <tbody>
        {predictions.map(({ words, learned, truth }, index) => (
          <tr key={index}>
            <th scope="row">{domain ? <TestChips domain={domain} words={words} withWords={withWords} /> : words}</th>
            <Chance kind="learned" value={learned} />
            {withTruth && <Chance kind="truth" value={truth} />}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
