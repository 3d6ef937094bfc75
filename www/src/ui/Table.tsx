import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  /** A header may carry a sentence that explains its column. */
  columns: readonly (string | { name: ComponentChildren; help?: string })[];
  /** The first cell of a row is its heading. */
  rows: readonly (readonly ComponentChildren[])[];
  /** More `tbody` elements. */
  children?: ComponentChildren;
}

export function TableRows({ rows }: Pick<Props, "rows">) {
  return rows.map(([heading, ...cells], rowIndex) => (
    <tr key={rowIndex}>
      <th scope="row">{heading}</th>
      {cells.map((cell, index) => (
        <td key={index}>{cell}</td>
      ))}
    </tr>
  ));
}

/** A table of figures, which scrolls by itself where it does not fit. */
export function Table({ label, columns, rows, children }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <section class="table-scroll" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" title={typeof column === "string" ? undefined : column.help}>
                {typeof column === "string" ? column : column.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <TableRows rows={rows} />
        </tbody>
        {children}
      </table>
    </section>
  );
}
