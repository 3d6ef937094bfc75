import { Fragment } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Preview, PreviewColumn } from "../../../engine/generated/types";
import { Button } from "../../../ui/Button";
import { Checkbox } from "../../../ui/Checkbox";
import { assignEnd, assignRole, LISTED_ROLES, ROLE_TITLES, roleHelp } from "./roles";
import { TextChoice } from "./TextChoice";
import type { ReadingProps } from "./types";

const ROWS_SHOWN = 8;

interface ColumnProps extends ReadingProps {
  preview: Preview;
  column: PreviewColumn;
}

function RowsToKeep({ preview, column, reading, inherited, onChange }: ColumnProps) {
  const conditions = (reading.where ?? inherited?.where ?? []).filter(Boolean);
  const [prefix, place] = [`${column.name}=`, preview.columns.indexOf(column)];
  const kept = conditions.filter((text) => text.startsWith(prefix)).map((text) => text.slice(prefix.length));
  const values = new Set([...preview.rows.map((row) => row[place]?.trim() ?? ""), ...kept].filter(Boolean));
  const keep = (value: string, wanted: boolean) => {
    const where = [...conditions.filter((text) => text !== prefix + value), ...(wanted ? [prefix + value] : [])];
    onChange({ where: where.length > 0 ? where : inherited?.where ? [""] : null });
  };
  const [wasFiltered] = useState(kept.length > 0);
  return (
    <details open={wasFiltered}>
      <summary>Keep only some rows</summary>
      <div class="row values">
        {[...values].map((value) => (
          <Checkbox key={value} checked={kept.includes(value)} onChange={(wanted) => keep(value, wanted)}>
            {value}
          </Checkbox>
        ))}
        <TextChoice key={kept.length} label="Another value" value="" onChange={(value) => value && keep(value, true)} />
      </div>
    </details>
  );
}

function ColumnRoles(props: ColumnProps) {
  const { preview, column, onChange } = props;
  const isUnused = column.roles.every((role) => role === "where");
  return (
    <>
      <p>
        Read the column <strong>{column.name}</strong> as:
      </p>
      <div class="roles explained">
        {LISTED_ROLES.map((role) => (
          <Fragment key={role}>
            <Button
              pressed={column.roles.includes(role)}
              onClick={() =>
                onChange(assignRole(preview.columns, column, column.roles.includes(role) ? undefined : role))
              }
            >
              {ROLE_TITLES[role]}
            </Button>
            <span class="hint">{roleHelp(preview.columns, column, role)}</span>
          </Fragment>
        ))}
        {!column.roles.includes("columns") && (
          <Button pressed={isUnused} onClick={() => onChange(assignRole(preview.columns, column))}>
            Not used
          </Button>
        )}
      </div>
      <div class="row roles">
        <span class="hint">If each row is a whole episode:</span>
        <div class="row roles">
          <Button onClick={() => onChange(assignEnd(preview.columns, column, "first"))}>First step</Button>
          <Button onClick={() => onChange(assignEnd(preview.columns, column, "last"))}>Last step</Button>
        </div>
      </div>
      <RowsToKeep key={column.name} {...props} />
    </>
  );
}

/** The top of a table. Each column's heading says what it is read as, and opens the buttons that change that. */
export function FileTable(props: ReadingProps & { preview: Preview }) {
  const { columns, rows } = props.preview;
  const [place, setPlace] = useState<number>();
  const [id, panel, header] = [useId(), useRef<HTMLFieldSetElement>(null), useRef<HTMLTableRowElement>(null)];
  const column = columns[place ?? -1];
  const showPanel = () => {
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollIntoView({ block: "nearest" });
  };
  const choose = (chosen: number) => {
    setPlace(chosen === place ? undefined : chosen);
    // Up to 200 headings lie between this one and the buttons.
    if (chosen !== place) setTimeout(showPanel);
  };
  const close = () => {
    header.current?.querySelectorAll("button")[place ?? 0]?.focus();
    setPlace(undefined);
  };
  const classOf = (index: number) =>
    [index === place && "chosen", !columns[index]?.roles.length && "muted"].filter(Boolean).join(" ");
  return (
    <>
      {column && (
        <fieldset
          id={id}
          ref={panel}
          class="stack column-roles"
          aria-label={`The role of ${column.name}`}
          tabIndex={-1}
          onKeyDown={({ key }) => key === "Escape" && close()}
        >
          <ColumnRoles {...props} column={column} />
          <Button kind="quiet" icon="close" label="Close the roles" onClick={close} />
        </fieldset>
      )}
      <div class="table-scroll preview">
        <table aria-label="The first rows">
          <thead>
            <tr ref={header}>
              {columns.map(({ name, roles }, index) => (
                <th key={index} scope="col" class={classOf(index)}>
                  <button
                    type="button"
                    aria-expanded={index === place}
                    aria-controls={index === place ? id : undefined}
                    onClick={() => choose(index)}
                  >
                    <strong>{name}</strong>{" "}
                    <span class={roles.length > 0 ? "role used" : "role"}>
                      {roles.map((role) => ROLE_TITLES[role]).join(", ") || "Not used"}
                    </span>
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, ROWS_SHOWN).map((row, rowIndex) => (
              <tr key={rowIndex}>
                {row.map((cell, index) => (
                  <td key={index} class={classOf(index)}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
