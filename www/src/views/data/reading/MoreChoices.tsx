import type { Reading } from "../../../engine/generated/types";
import { Checkbox } from "../../../ui/Checkbox";
import { Dropdown } from "../Dropdown";
import { LAYOUTS } from "./choiceWords";
import { TextChoice } from "./TextChoice";
import type { ReadingProps } from "./types";

const BIN_COUNTS = [2, 3, 4, 5, 8, 10, 20];

type Option = readonly [words: string, choices: Reading];

const HEADERS: Option[] = [
  ["A header", { header: true }],
  ["Data", { header: false }],
];
const CASES: Option[] = [
  ["Merge them", { case: "merge" }],
  ["Keep them apart", { case: "keep" }],
];

function binOptions(key: "bins" | "action_bins", present?: number | null): Option[] {
  const counts = new Set([...BIN_COUNTS, present ?? 0, 0]);
  return [...counts].map((count) => [count ? `${count} ranges` : "None: each number is a label", { [key]: count }]);
}

/** Whether a reading makes all of these choices. */
export function agrees(reading: Reading, choices: Reading): boolean {
  const made = new Map(Object.entries(reading));
  return Object.entries(choices).every(
    ([key, value]) => JSON.stringify(made.get(key) ?? null) === JSON.stringify(value),
  );
}

/** What may need saying of a log though nothing was asked. A later log's bins and rewards are always its model's. */
export function MoreChoices({ reading, inherited, onChange, hasRewards }: ReadingProps & { hasRewards: boolean }) {
  const menu = (label: string, silent: Reading, choices: readonly Option[]) => {
    const options: Option[] = [[inherited ? "As for the model" : "Find it, or ask", silent], ...choices];
    return (
      <Dropdown
        label={label}
        value={String(options.findLastIndex(([, option], index) => index === 0 || agrees(reading, option)))}
        options={options.map(([words], index) => [String(index), words])}
        onChange={(index) => onChange({ ...silent, ...options[Number(index)]?.[1] })}
      />
    );
  };
  const setMissing = (text: string) => {
    const labels = text.split(",").map((label) => label.trim());
    // An empty text in the list is the answer that NA is a label.
    const missing = [...labels.filter(Boolean), ...(reading.missing?.includes("") ? [""] : [])];
    onChange({ missing: missing.length > 0 ? missing : null });
  };
  return (
    <details>
      <summary>More choices</summary>
      <div class="menus">
        {menu("Layout", { layout: null, split: null, columns: null }, LAYOUTS)}
        {menu("The first row is", { header: null }, HEADERS)}
        {!inherited && menu("Bins for observations", { bins: null }, binOptions("bins", reading.bins))}
        {!inherited && menu("Bins for actions", { action_bins: null }, binOptions("action_bins", reading.action_bins))}
        {menu("Labels that look alike", { case: null }, CASES)}
        <TextChoice
          label="Labels that mean missing"
          placeholder="-999, ?"
          value={reading.missing?.filter(Boolean).join(", ") ?? ""}
          onChange={setMissing}
        />
        <TextChoice
          label="Between the steps in a cell"
          placeholder=">"
          value={reading.step_separator ?? ""}
          onChange={(separator) => onChange({ step_separator: separator || null })}
        />
        {!inherited && (hasRewards || reading.observe_rewards) && (
          <Checkbox
            checked={Boolean(reading.observe_rewards)}
            onChange={(wanted) => onChange({ observe_rewards: wanted || null })}
          >
            Predict the rewards too
          </Checkbox>
        )}
      </div>
    </details>
  );
}
