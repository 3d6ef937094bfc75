import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { DropMenu } from "../ui/DropMenu";
import { download } from "../ui/download";
import { formatNumber, NO_VALUE, slugOf } from "../ui/format";
import { Table } from "../ui/Table";
import { useWidth } from "../ui/useWidth";
import { chartCsv, downloadPng, downloadSvg } from "./export";
import { layOut } from "./layout";
import { Plot } from "./Plot";
import { describePoint, Readout } from "./Readout";
import type { ChartData } from "./types";
import "./charts.css";

interface Props extends ChartData {
  /** In ems of the chart's text, so that it grows with the type on a projector. */
  height?: number;
  /** It takes the height that a column of fixed height has to spare, down to `--least-plot`. */
  stretches?: boolean;
  caption?: ComponentChildren;
  /** Said in place of the lines while there are none. */
  empty?: string;
}

function ValueTable(chart: ChartData) {
  const { title, x, series } = chart;
  const places = [...new Set(series.flatMap(({ points }) => points.map((point) => point.x)))].sort((a, b) => a - b);
  const columns = series.map(({ points }) => new Map(points.map((point) => [point.x, describePoint(point, chart)])));
  return (
    <Table
      label={`${title}, as a table`}
      columns={[x.label, ...series.map(({ label }) => label)]}
      rows={places.map((place) => [formatNumber(place), ...columns.map((cells) => cells.get(place) ?? NO_VALUE)])}
    />
  );
}

/** Lines with bands on log or linear axes, with exact values, a table view, and export as SVG, PNG and CSV. */
export function LineChart({ height = 22, stretches, caption, empty = "No results yet", ...chart }: Props) {
  const { ref, width, height: room, fontSize } = useWidth<HTMLDivElement>(stretches);
  const [asTable, setAsTable] = useState(false);
  const plotHeight = Math.min(height * fontSize, width * 0.9);
  const usual = width > 0 ? layOut(chart, width, plotHeight, fontSize) : undefined;
  const legendHeight = usual && !chart.sharedLegend ? usual.height - plotHeight : 0;
  const layout = usual && stretches ? layOut(chart, width, room - legendHeight, fontSize) : usual;
  const ownHeight = usual ? `${plotHeight}px` : `${height}em`;
  const blank = !layout?.series.length;
  const fileName = slugOf(chart.title);
  const saveDrawing = (save: typeof downloadSvg) => () => {
    const drawing = ref.current?.querySelector("svg");
    if (drawing) save(fileName, drawing);
  };
  const saves = {
    "Save chart as SVG": saveDrawing(downloadSvg),
    "Save chart as PNG": saveDrawing(downloadPng),
    "Save chart as CSV": () => download(`${fileName}.csv`, chartCsv(chart), "text/csv"),
  };

  return (
    <figure
      class={["chart", chart.sharedLegend && "shared-legend", stretches && "stretches"].filter(Boolean).join(" ")}
      aria-label={chart.title}
    >
      <div
        class="chart-area"
        ref={ref}
        style={{ minHeight: `calc(${stretches ? `var(--least-plot, ${ownHeight})` : ownHeight} + ${legendHeight}px)` }}
      >
        {layout && <Plot chart={chart} layout={layout} />}
        {layout && (blank ? <p class="chart-empty">{empty}</p> : <Readout chart={chart} layout={layout} />)}
      </div>
      <div class="chart-foot">
        <p>{caption}</p>
        <div class="chart-tools">
          <Button kind="quiet" pressed={asTable} disabled={blank} onClick={() => setAsTable(!asTable)}>
            Table
          </Button>
          <DropMenu label="Export chart" disabled={blank} commands={saves}>
            Export
          </DropMenu>
        </div>
      </div>
      {asTable && !blank && <ValueTable {...chart} />}
    </figure>
  );
}
