import type { Diagnosis } from "../../engine/generated/types";
import { isFixed } from "../../state/address";
import { manualLink } from "../../state/manualLink";
import { formatPercent, formatScientific, withoutRounding } from "../../ui/format";

/** The model's error as one bar in two parts, with what would help. */
export function ErrorSplit({ diagnosis: { error, noMemory, split } }: { diagnosis: Diagnosis }) {
  const parts = [
    { kind: "state", name: split.names[0], value: split.state },
    { kind: "weights", name: split.names[1], value: split.weights },
  ].map((part) => ({ ...part, share: error > 0 ? part.value / error : 0 }));
  return (
    <div class="stack error-split">
      <p class="error-verdict">{split.verdict}</p>
      <div class="stack">
        <div class="split-bar" aria-hidden="true">
          {parts.map(({ kind, share }) => (
            <span key={kind} class={`part-${kind}`} style={{ width: `${100 * share}%` }} />
          ))}
        </div>
        <table aria-label="The error in two parts">
          <tbody>
            {parts.map(({ kind, name, value, share }) => (
              <tr key={kind}>
                <th scope="row">
                  <span class={`part-key part-${kind}`} /> {name}
                </th>
                <td class="muted">{formatPercent(share)}</td>
                <td>{formatScientific(withoutRounding(value))}</td>
              </tr>
            ))}
            <tr>
              <th scope="row" colSpan={2}>
                <strong>Its offline mean squared error</strong>
              </th>
              <td>
                <strong>{formatScientific(error)}</strong>
              </td>
            </tr>
            <tr class="muted">
              <th scope="row" colSpan={2}>
                For comparison: the best with no memory
              </th>
              <td>{formatScientific(noMemory)}</td>
            </tr>
          </tbody>
        </table>
      </div>
      <details class="hint">
        <summary>How this is measured</summary>
        {split.method}{" "}
        {!isFixed("views") && <a href={manualLink("why-it-fails", "the-two-parts")}>More in the manual</a>}
      </details>
    </div>
  );
}
