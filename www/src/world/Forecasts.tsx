import { isNumber, NO_VALUE } from "../ui/format";
import type { Forecast } from "./types";
import "./forecasts.css";

function Chance({ kind, value, digits }: { kind: string; value: number | null; digits: number }) {
  return (
    <td class={kind}>
      <span class="chance-bar" style={{ width: `${100 * (value ?? 0)}%` }} />
      {isNumber(value) ? value.toFixed(digits) : NO_VALUE}
    </td>
  );
}

/** Learned probabilities beside the true ones, as numbers on bars. */
export function Forecasts({
  heading,
  forecasts,
  digits = 2,
}: {
  heading: string;
  forecasts: Forecast[];
  digits?: number;
}) {
  const withTruth = forecasts.some(({ truth }) => truth !== null);
  return (
    <table class="forecasts" aria-label={heading}>
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          <th scope="col">Learned</th>
          {withTruth && <th scope="col">True</th>}
        </tr>
      </thead>
      <tbody>
        {forecasts.map(({ words, learned, truth }, index) => (
          <tr key={index}>
            <th scope="row">{words}</th>
            <Chance kind="learned" value={learned} digits={digits} />
            {withTruth && <Chance kind="truth" value={truth} digits={digits} />}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
