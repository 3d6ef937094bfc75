import { useState } from "preact/hooks";
import { counted, formatNumber, formatScientific, isNumber } from "../ui/format";
import type { Layout } from "./layout";
import { Swatch } from "./Plot";
import type { ChartData, ChartPoint } from "./types";

/** A mean with its band: "0.0231 (0.0198 to 0.0264)". Until a chart is final, its points differ in their trials. */
export function describePoint({ y, low, high, trials }: ChartPoint, { caveat, y: axis }: ChartData): string {
  const format = axis.inPowers ? formatScientific : formatNumber;
  const band = isNumber(low) && isNumber(high) && low < high ? ` (${format(low)} to ${format(high)})` : "";
  return format(y) + band + (caveat && trials ? `, ${counted(trials, "trial")}` : "");
}

/** Lies over a plot, and shows the exact values under the pointer or at the place chosen with the arrow keys. */
export function Readout({ chart, layout }: { chart: ChartData; layout: Layout }) {
  const [chosen, setChosen] = useState<number>();
  const places = [...new Set(layout.series.flatMap(({ points }) => points.map(({ x }) => x)))].sort((a, b) => a - b);
  const index = chosen === undefined ? -1 : places.indexOf(chosen);
  const place = places[index];
  if (places.length === 0) return null;

  const follow = (event: PointerEvent) => {
    const pointer = event.clientX - (event.currentTarget as HTMLElement).getBoundingClientRect().left;
    const gap = (value: number) => Math.abs(layout.x(value) - pointer);
    setChosen(places.reduce((best, value) => (gap(value) < gap(best) ? value : best)));
  };
  const move = (event: KeyboardEvent) => {
    const targets: Record<string, number> = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      Home: 0,
      End: places.length,
    };
    const target = targets[event.key];
    if (event.key === "Escape") setChosen(undefined);
    if (target === undefined) return;
    event.preventDefault();
    setChosen(places[Math.max(0, Math.min(places.length - 1, target))]);
  };

  const values = layout.series.flatMap((series) =>
    series.points.filter((point) => point.x === place).map((point) => ({ series, text: describePoint(point, chart) })),
  );
  const events = (chart.markers ?? []).filter((marker) => marker.x === place).map((marker) => marker.label);
  const heading = `${chart.x.label}: ${formatNumber(place)}`;
  const spoken = [heading, ...values.map(({ series, text }) => `${series.label} ${text}`), ...events].join("; ");
  const at = layout.x(place ?? 0);
  return (
    <div
      class="readout"
      role="slider"
      tabIndex={0}
      aria-label={`${chart.title}: read the values`}
      aria-valuemin={0}
      aria-valuemax={places.length - 1}
      aria-valuenow={Math.max(0, index)}
      aria-valuetext={place === undefined ? "Use the arrow keys" : spoken}
      onPointerMove={follow}
      onPointerDown={follow}
      onPointerLeave={(event) => event.pointerType === "mouse" && setChosen(undefined)}
      onFocus={() => setChosen(chosen ?? places.at(-1))}
      onBlur={() => setChosen(undefined)}
      onKeyDown={move}
    >
      {place !== undefined && (
        <>
          <div
            class="rule"
            style={{ left: `${at}px`, top: `${layout.top}px`, height: `${layout.bottom - layout.top}px` }}
          />
          <div class="values" style={at > layout.width / 2 ? { left: `${layout.left}px` } : { right: "0" }}>
            <strong>{heading}</strong>
            {values.map(({ series, text }, row) => (
              <div key={row}>
                <Swatch style={series.style} look={series.look} /> {series.label} <b>{text}</b>
              </div>
            ))}
            {events.map((label) => (
              <div key={label}>▲ {label}</div>
            ))}
          </div>
        </>
      )}
    </div>
  );
}
