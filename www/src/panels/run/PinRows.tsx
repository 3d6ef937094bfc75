import { PIN_MARKS } from "../../charts/styles";
import type { Combination, Measure } from "../../engine/generated/types";
import { changeLink } from "../../engine/links";
import { checkedLink, isLocked, openLink } from "../../state/address";
import { resultsOf } from "../../state/results";
import { isUnchanged, type Pin, pins, unpin } from "../../state/runs/pins";
import type { Run } from "../../state/runs/Run";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { TableRows } from "../../ui/Table";
import { lineStyles } from "../results/curves";
import { ROWS_AT_FIRST, summaryRow } from "../results/SummaryTable";
import { describePin, differencesOf } from "./pinnedSeries";
import "./pins.css";

const LONGEST_NAME = 40;

function PinHead({ pinned, number, run }: { pinned: Pin; number: number; run: Run }) {
  const goBack = () => openLink(changeLink(pinned.link, Object.fromEntries(checkedLink.value?.outline?.display ?? [])));
  const description = describePin(pinned, run.outline);
  return (
    <div class="pin-head">
      <Icon name="pin" />
      <input
        aria-label={`Name of pin ${number}`}
        title="Give it a name"
        placeholder={`Pin ${number}`}
        maxLength={LONGEST_NAME}
        autocomplete="off"
        disabled={isLocked("pin")}
        value={pinned.name.value}
        onInput={(event) => (pinned.name.value = event.currentTarget.value)}
      />
      <button type="button" class="pin-settings" title={`Go back to these settings: ${description}`} onClick={goBack}>
        {description}
      </button>
      <Button kind="quiet" icon="close" label={`Remove pin ${number}`} onClick={() => unpin(pinned)} />
    </div>
  );
}

interface Props {
  run: Run;
  /** Those of the results table. Without a table, only the pins' names are shown. */
  columns?: Measure[];
  againstSteps?: boolean;
}

/** For each pin, its name, and a row for each result that the present run does not repeat. */
export function PinRows({ run, columns, againstSteps }: Props) {
  return pins.value.map((pinned, index) => {
    const head = <PinHead key={index} pinned={pinned} number={index + 1} run={run} />;
    if (!columns) return head;
    const results = resultsOf(pinned.outline, pinned.points.value);
    const styles = lineStyles(results, againstSteps);
    const styleOf = (combination: Combination) => ({ ...styles(combination), mark: PIN_MARKS[index] ?? "" });
    const rowOf = summaryRow(results, columns, styleOf, (domain) => isUnchanged(pinned, domain));
    const differing = results.combinations.filter((one) => differencesOf(pinned, one, run, run.outline.domains));
    return (
      <tbody key={index} class="pinned">
        <tr>
          <th scope="rowgroup" colSpan={columns.length + 1}>
            {head}
          </th>
        </tr>
        <TableRows rows={differing.slice(0, ROWS_AT_FIRST).map(rowOf)} />
        {differing.length > ROWS_AT_FIRST && (
          <tr>
            <td colSpan={columns.length + 1}>
              Go back to its settings for the other {differing.length - ROWS_AT_FIRST} rows.
            </td>
          </tr>
        )}
      </tbody>
    );
  });
}
