import type { Tokens } from "marked";
import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import { withRestrictions } from "../../state/address";
import { experimentOf, type Token } from "../../state/lessons/markdown";
import { manualLink } from "../../state/manualLink";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { Icon } from "../../ui/Icon";
import { Table } from "../../ui/Table";
import { Prose, ProseLinks } from "../lessons/Prose";
import { bodyOf, experimentsInCode, type Page, placeOf, sectionName } from "./pages";
import { idOfSection } from "./usePlace";

/** A cell of up to this many characters stays on one line, and one of over this many has a least width. */
const CELL_LENGTHS = { short: 14, long: 50 };

const cell = ({ text, tokens }: Tokens.TableCell) => (
  <span
    class={text.length <= CELL_LENGTHS.short ? "short-cell" : text.length > CELL_LENGTHS.long ? "long-cell" : undefined}
  >
    <Prose tokens={tokens as Token[]} />
  </span>
);

/** Each table is a region that scrolls, and so needs a name of its own. */
function NumberedTable({ table, number }: { table: Tokens.Table; number: number }) {
  return (
    <Table
      label={`Table ${number}`}
      columns={table.header.map((heading) => ({
        name: heading.text ? cell(heading) : <span class="visually-hidden">Row</span>,
      }))}
      rows={table.rows.map((row) => row.map(cell))}
    />
  );
}

function Blocks({ tokens }: { tokens: Token[] }) {
  const tables: Token[] = tokens.filter(({ type }) => type === "table");
  return tokens.map((token, index) => (
    <Fragment key={index}>
      {token.type === "table" ? (
        <NumberedTable table={token} number={tables.indexOf(token) + 1} />
      ) : (
        <Prose tokens={[token]} />
      )}
      {token.type === "code" &&
        experimentsInCode(token.text).map((link) => (
          <a key={link} class="button" href={withRestrictions(link)}>
            <Icon name="play" /> Run this in the playground
          </a>
        ))}
    </Fragment>
  ));
}

/** One page of the manual. */
export function Article({ page }: { page: Page }) {
  const tokens = useMemo(() => bodyOf(page), [page]);
  const links = {
    href(href: string) {
      const [place, experiment] = [placeOf(href, page), experimentOf(href)];
      return place ? manualLink(place.page.name, place.section) : experiment && withRestrictions(experiment);
    },
    headingId: (heading: string) => idOfSection(sectionName(heading)),
  };
  return (
    <article class="card">
      <a href={manualLink()}>All pages</a>
      <h1>{page.title}</h1>
      <ProseLinks.Provider value={links}>
        <Blocks tokens={tokens} />
      </ProseLinks.Provider>
      {!page.isMarkdown && (
        <p class="row">
          This is a notebook, which opens in Jupyter.
          <Button icon="download" onClick={() => download(page.name, page.text, "application/x-ipynb+json")}>
            Save the notebook
          </Button>
        </p>
      )}
    </article>
  );
}
