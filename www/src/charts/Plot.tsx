import { area, line } from "d3-shape";
import { isNumber } from "../ui/format";
import { type Label, type Layout, LINE_HEIGHT, SWATCH_WIDTH } from "./layout";
import { type LineStyle, lineStyle } from "./styles";
import type { ChartData, ChartPoint, Series } from "./types";

/** A line with more points than this is drawn without marks. */
const MOST_MARKS = 24;

const KEY_STYLE = { ...lineStyle(0), colour: "var(--muted)" };

const hasMarks = (look: Series["look"]) => look !== "thin" && look !== "reference";

function Axes({ chart, layout }: { chart: ChartData; layout: Layout }) {
  const { left, right, bottom, fontSize, x, y } = layout;
  return (
    <g>
      {layout.yTicks.map(({ value, label }) => (
        <g key={value} transform={`translate(0 ${y(value)})`}>
          <line class="grid" x1={left} x2={right} />
          <text x={left - 7} dy="0.32em" text-anchor="end">
            {label}
          </text>
        </g>
      ))}
      <line class="axis" x1={left} x2={right} y1={bottom} y2={bottom} />
      {layout.xTicks.map(({ value, label }) => (
        <g key={value} transform={`translate(${x(value)} ${bottom})`}>
          <line class="axis" y2={4} />
          <text y={fontSize * 1.45} text-anchor="middle">
            {label}
          </text>
        </g>
      ))}
      <text y={fontSize * 1.1}>
        {chart.heading && <tspan class="heading">{chart.heading}</tspan>}
        <tspan dx={chart.heading && "0.7em"}>{chart.y.label}</tspan>
      </text>
      {chart.caveat && <text y={fontSize * 2.4}>{chart.caveat}</text>}
      <text x={(left + right) / 2} y={bottom + fontSize * 3} text-anchor="middle">
        {chart.x.label}
      </text>
    </g>
  );
}

function Band({ series, layout }: { series: Series; layout: Layout }) {
  const outline = area<ChartPoint>()
    .digits(1)
    .defined((point) => isNumber(point.low) && isNumber(point.high))
    .x((point) => layout.x(point.x))
    .y0((point) => layout.y(point.low ?? point.y))
    .y1((point) => layout.y(point.high ?? point.y))(series.points);
  return outline ? (
    <path class={`band ${series.look ?? ""}`} d={outline} style={{ color: series.style.colour }} />
  ) : null;
}

function Line({ series, layout }: { series: Series; layout: Layout }) {
  const { points, style, look } = series;
  const path = line<ChartPoint>()
    .digits(1)
    .x((point) => layout.x(point.x))
    .y((point) => layout.y(point.y))(points);
  const marked = look === "dots" || points.length === 1 || (hasMarks(look) && points.length <= MOST_MARKS);
  return (
    <g class={`series ${look ?? ""}`} style={{ color: style.colour }} data-series={series.label}>
      {look !== "dots" && <path class="line" d={path ?? ""} stroke-dasharray={style.dash} />}
      {marked &&
        points.map((point, index) => (
          <path
            key={index}
            class="mark"
            d={style.mark}
            transform={`translate(${layout.x(point.x)} ${layout.y(point.y)})`}
          />
        ))}
    </g>
  );
}

function Sample({ style, look }: Pick<Series, "style" | "look">) {
  return (
    <g class={`series ${look ?? ""}`} style={{ color: style.colour }}>
      {look !== "dots" && <path class="line" d="M-10 0h20" stroke-dasharray={style.dash} />}
      {hasMarks(look) && <path class="mark" d={style.mark} />}
    </g>
  );
}

/** A short piece of a line, to put beside its name anywhere on the page. */
export function Swatch({ style, look }: { style: LineStyle; look?: Series["look"] }) {
  return (
    <svg class="swatch" viewBox="-11 -5 22 10" aria-hidden="true">
      <Sample style={style} look={look} />
    </svg>
  );
}

/** Names the lines of several charts at once. */
export function Legend({ series }: { series: readonly Series[] }) {
  const byLabel = new Map(
    series.filter(({ points, look }) => points.length > 0 && look !== "thin").map((line) => [line.label, line]),
  );
  return (
    <p class="legend">
      {[...byLabel.values()].map(({ label, style, look }) => (
        <span key={label} class="named">
          <Swatch style={style} look={look} /> {label}
        </span>
      ))}
    </p>
  );
}

function SeriesLabel({ label: { series, text, x, y }, inLegend }: { label: Label; inLegend: boolean }) {
  return (
    <g class="naming" transform={`translate(${x} ${y})`}>
      {inLegend && (
        <g transform={`translate(${11 - SWATCH_WIDTH} 0)`}>
          <Sample style={series.style} look={series.look} />
        </g>
      )}
      <text class={`label ${series.look ?? ""}`} style={{ color: series.style.colour }}>
        {text
          .replaceAll("\n", " \n")
          .split("\n")
          .map((row, index) => (
            <tspan key={index} x={0} y={`${index * LINE_HEIGHT}em`} dy="0.32em">
              {row}
            </tspan>
          ))}
      </text>
    </g>
  );
}

/** The drawing itself. It is also what is exported, so it holds nothing that belongs to the pointer. */
export function Plot({ chart, layout }: { chart: ChartData; layout: Layout }) {
  const { width, height, left, right, bottom, x, y } = layout;
  return (
    <svg class="plot" width={width} height={height} viewBox={`0 0 ${width} ${height}`} role="img">
      <title>{chart.title}</title>
      <Axes chart={chart} layout={layout} />
      {chart.references?.map((level) => (
        <line key={level.label} class="reference" x1={left} x2={right} y1={y(level.y)} y2={y(level.y)} />
      ))}
      <g class="data">
        {layout.series.map((series, index) => (
          <Band key={index} series={series} layout={layout} />
        ))}
        {layout.series.map((series, index) => (
          <Line key={index} series={series} layout={layout} />
        ))}
        {chart.markers?.map((marker, index) => (
          <path
            key={index}
            class="marker"
            d={`M${x(marker.x)} ${bottom - 8}l4 8h-8z`}
            style={{ color: marker.colour }}
          />
        ))}
      </g>
      {chart.references?.map((level) => (
        <text key={level.label} class="halo" x={right} y={y(level.y) - 5} text-anchor="end">
          {level.label}
        </text>
      ))}
      {layout.key.map(({ text, look, x, y }) => (
        <g key={text} class="key" transform={`translate(${x} ${y})`}>
          <g transform={`translate(${11 - SWATCH_WIDTH} 0)`}>
            <Sample style={KEY_STYLE} look={look} />
          </g>
          <text dy="0.32em">{text}</text>
        </g>
      ))}
      {layout.labels.map((label, index) => (
        <SeriesLabel key={index} label={label} inLegend={layout.hasLegend} />
      ))}
    </svg>
  );
}
