import type { Decision, Overview, Preview, Reading } from "../../engine/generated/types";
import { Checkbox } from "../../ui/Checkbox";
import { Segmented } from "../../ui/Segmented";
import { Table } from "../../ui/Table";
import { Dropdown } from "./Dropdown";

/** In the order of a preview's `places`. */
const ROLES = ["observation", "action", "episode", "reward"] as const;
const BIN_COUNTS = [2, 3, 4, 5, 8, 10, 20];
const ROLE_TITLES = {
  observation: "Observation",
  action: "Action",
  episode: "Episode",
  reward: "Reward",
};
/** The key that bins a role's column. */
const BINS = { observation: "bins", action: "action_bins" } as const;

interface Props {
  overview: Overview;
  reading: Reading;
  onChange: (changes: Reading) => void;
}

export function SplitPicker({ reading, onChange }: Omit<Props, "overview">) {
  return (
    <div class="row">
      <span class="hint">Each step is</span>
      <Segmented
        label="Each step is"
        value={reading.split ?? "rows"}
        options={[
          { value: "rows", label: "A row" },
          { value: "characters", label: "A character" },
          { value: "words", label: "A word" },
        ]}
        onChange={(split) => onChange({ split: split === "rows" ? null : split })}
      />
    </div>
  );
}

function TopRows({ preview: { names, rows, places } }: { preview: Preview }) {
  const cell = (text: string, place: number) => (
    <span class={places.includes(place) ? undefined : "muted"}>{text}</span>
  );
  return (
    <div class="preview">
      <Table label="The first rows" columns={names} rows={rows.map((row) => row.map(cell))} />
    </div>
  );
}

function ColumnMenus({ preview: { names, places }, onChange }: { preview: Preview; onChange: Props["onChange"] }) {
  return ROLES.map((role, index) => (
    <Dropdown
      key={role}
      label={ROLE_TITLES[role]}
      value={names[places[index] ?? -1] ?? ""}
      options={[
        ["", role === "observation" ? "Choose a column" : "None"],
        ...names.map((name) => [name, name] as const),
      ]}
      // Bins were chosen for the column that is being replaced.
      onChange={(name) =>
        onChange({ [role]: name, ...((role === "observation" || role === "action") && { [BINS[role]]: null }) })
      }
    />
  ));
}

/** Bins are offered for a column of many numbers, and wherever they have been asked for. */
function BinMenus({ overview: { error, contents }, reading, onChange }: Props) {
  return (["observation", "action"] as const).map((role) => {
    const [key, symbols] = [BINS[role], contents?.labels[`${role}s`] ?? []];
    const manyNumbers = symbols.length > 10 && symbols.every(({ label }) => /^[-+−]?[\d.,]+$/.test(label));
    if (error?.decision !== key && typeof reading[key] !== "number" && !manyNumbers) return null;
    const unbinned = error?.decision === key ? [["", "Choose"] as const] : [];
    return (
      <Dropdown
        key={key}
        label={`Bins for ${role}s`}
        value={String(reading[key] ?? (error?.decision === key ? "" : 0))}
        options={[
          ...unbinned,
          ...BIN_COUNTS.map((count) => [`${count}`, `${count} ranges`] as const),
          ["0", "None: each number is a label"],
        ]}
        onChange={(count) => onChange({ [key]: count === "" ? null : Number(count) })}
      />
    );
  });
}

function CaseMenu({ decision, reading, onChange }: Omit<Props, "overview"> & { decision?: Decision | null }) {
  if (!reading.case && decision !== "case") return null;
  return (
    <Dropdown
      label="Labels that look alike"
      value={reading.case ?? ""}
      options={[
        ["", "Choose"],
        ["merge", "Merge them"],
        ["keep", "Keep them apart"],
      ]}
      onChange={(choice) => onChange({ case: choice === "merge" || choice === "keep" ? choice : null })}
    />
  );
}

/** The choices that scoring a log can ask for. Its bins are always the model's, and its columns are unless chosen. */
export function ScoringControls({
  overview: { preview },
  decision,
  reading,
  onChange,
}: Props & { decision?: Decision | null }) {
  const asksColumns = decision === "columns";
  const columns = asksColumns || ROLES.some((role) => typeof reading[role] === "string") ? preview?.names : undefined;
  // A menu's values are places in this list, since any text can be a column's name.
  const choices = [null, "", ...(columns ?? [])];
  return (
    <>
      {(reading.split || asksColumns) && <SplitPicker reading={reading} onChange={onChange} />}
      <div class="menus">
        {columns &&
          ROLES.map((role) => (
            <Dropdown
              key={role}
              label={`${ROLE_TITLES[role]} column`}
              value={String(choices.indexOf(reading[role] ?? null))}
              options={choices.map((name, place) => [
                String(place),
                name === null ? "As for the model" : name || "None",
              ])}
              onChange={(place) => onChange({ [role]: choices[Number(place)] })}
            />
          ))}
        <CaseMenu decision={decision} reading={reading} onChange={onChange} />
      </div>
    </>
  );
}

/** The top of a log, and the choices that decide how it is read. */
export function ReadingControls({ overview, reading, onChange }: Props) {
  const { preview, error, opening } = overview;
  return (
    <>
      {preview ? <TopRows preview={preview} /> : <pre class="opening">{opening}</pre>}
      {(reading.split || error?.decision === "columns") && <SplitPicker reading={reading} onChange={onChange} />}
      <div class="menus">
        {preview && <ColumnMenus preview={preview} onChange={onChange} />}
        {preview && <BinMenus overview={overview} reading={reading} onChange={onChange} />}
        <CaseMenu decision={error?.decision} reading={reading} onChange={onChange} />
      </div>
      {(typeof preview?.places[ROLES.indexOf("reward")] === "number" || reading.observe_rewards) && (
        <Checkbox
          checked={Boolean(reading.observe_rewards)}
          onChange={(wanted) => onChange({ observe_rewards: wanted })}
        >
          Predict the rewards too
        </Checkbox>
      )}
    </>
  );
}
