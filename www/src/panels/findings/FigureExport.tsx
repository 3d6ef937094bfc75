import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { downloadAsPng, pngScale } from "../../charts/export";
import { catalogue } from "../../engine/generated/catalogue";
import type { AnalysisState, Drawing, FigureOptions } from "../../engine/generated/types";
import { askAboutAnalysis } from "../../engine/pool";
import { runFileAction } from "../../state/files/runFileAction";
import { keptInTab } from "../../state/keptInTab";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { formatNumber } from "../../ui/format";
import { Table } from "../../ui/Table";
import { useLatestAnswer } from "../../ui/useLatestAnswer";
import { Drawn } from "./Drawn";

const SIDES = { width: "Width, pixels", height: "Height, pixels" };
const LABELS = { title: "Title", xLabel: "Horizontal axis", yLabel: "Vertical axis" };
const [LEAST, MOST] = catalogue.figureSides;

type Typed = Partial<Record<keyof typeof SIDES | keyof typeof LABELS, string>>;

/** What has been typed, for each log and kind of figure. */
const typedFor = keptInTab<Typed>("figure labels");

const entriesOf = <Key extends string>(names: Record<Key, string>) => Object.entries(names) as [Key, string][];

const sizeWords = ({ width, height }: Drawing, scale: number) =>
  `${formatNumber(width * scale)} × ${formatNumber(height * scale)}`;

interface Props {
  state: AnalysisState;
  options: FigureOptions;
  shown: Drawing;
  onClose: () => void;
}

/** Saves a figure at a size and with labels of the user's choosing. */
export function FigureExport({ state, options, shown, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const [asTable, setAsTable] = useState(false);
  const place = `${state.link} ${options.kind}`;
  const typed = typedFor.get(place) ?? {};
  const type = (key: keyof Typed, text: string) => typedFor.set(place, { ...typed, [key]: text });
  const pixels = (text?: string) => Number(text) || undefined;
  const chosen = {
    ...options,
    ...typed,
    width: pixels(typed.width) ?? shown.width,
    height: pixels(typed.height),
    onPaper: true,
  };
  const draw = async () => (await askAboutAnalysis("figure", state, chosen)) ?? shown;
  const drawing = useLatestAnswer(draw, [state, JSON.stringify(chosen)]).value;
  const save = (write: (drawing: Drawing) => unknown) => () => runFileAction(async () => write(await draw()));
  const [columns = [], ...rows] = drawing?.table ?? [];
  return (
    <dialog ref={dialog} class="card figure-export" aria-label="Export the figure" onClose={onClose}>
      <div class="stack">
        <div class="row apart">
          <h2>Export the figure</h2>
          <Button kind="quiet" icon="close" label="Close" onClick={() => dialog.current?.close()} />
        </div>
        <div class="fields">
          {entriesOf(LABELS).map(
            ([key, name]) =>
              shown[key] !== null && (
                <label key={key} class="labelled" data-field={key}>
                  <span class="hint">{name}</span>
                  <input value={typed[key] ?? shown[key]} onInput={(event) => type(key, event.currentTarget.value)} />
                </label>
              ),
          )}
          {entriesOf(SIDES).map(([key, name]) => (
            <label key={key} class="labelled">
              <span class="hint">{name}</span>
              <input
                type="number"
                min={LEAST}
                max={MOST}
                placeholder={String((drawing ?? shown)[key])}
                value={typed[key] ?? ""}
                onInput={(event) => type(key, event.currentTarget.value)}
              />
            </label>
          ))}
        </div>
        {asTable ? (
          <Table label="The figure's numbers" columns={columns} rows={rows} />
        ) : (
          <div class="preview">{drawing && <Drawn drawing={drawing} />}</div>
        )}
        <div class="row">
          <Button icon="download" onClick={save(({ svg }) => download(`${options.kind}.svg`, svg, "image/svg+xml"))}>
            SVG
          </Button>
          <Button icon="download" onClick={save(({ svg }) => downloadAsPng(options.kind, svg))}>
            PNG
          </Button>
          <Button icon="download" onClick={save(({ csv }) => download(`${options.kind}.csv`, csv, "text/csv"))}>
            CSV
          </Button>
          <Button kind="quiet" pressed={asTable} onClick={() => setAsTable(!asTable)}>
            Table
          </Button>
          {drawing && (
            <p class="hint">
              {sizeWords(drawing, 1)} pixels, or {sizeWords(drawing, pngScale(drawing))} as a PNG.
            </p>
          )}
        </div>
      </div>
    </dialog>
  );
}
