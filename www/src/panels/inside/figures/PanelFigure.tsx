import { LineChart } from "../../../charts/LineChart";
import { lineStyle } from "../../../charts/styles";
import type { Panel } from "../../../engine/generated/types";
import { BarsFigure } from "./BarsFigure";
import { GraphFigure } from "./GraphFigure";
import { HeatMapFigure } from "./HeatMapFigure";
import { StagesFigure } from "./StagesFigure";
import { TreeFigure } from "./TreeFigure";
import type { FigureOf } from "./types";

export function PlotFigure({ title, xAxis, yAxis, scatter, series }: FigureOf<"plot"> & { title: string }) {
  return (
    <LineChart
      title={title}
      x={{ label: xAxis, scale: "linear" }}
      y={{ label: yAxis, scale: "linear" }}
      series={series.map(({ name, points }, index) => ({
        label: name,
        style: lineStyle(index),
        points: points.map(([x, y]) => ({ x, y })).sort((one, other) => one.x - other.x),
        look: scatter ? "dots" : undefined,
      }))}
    />
  );
}

/** With a `domain`, tests are shown in that world's icons. */
export function PanelFigure({ id, title, items, figure, domain }: Panel & { domain?: string }) {
  switch (figure.kind) {
    case "heatMap":
      return <HeatMapFigure title={title} domain={domain} {...figure} />;
    case "bars":
      return <BarsFigure items={items} testsOf={id === "discovery" ? domain : undefined} {...figure} />;
    case "plot":
      return <PlotFigure title={title} {...figure} />;
    case "stages":
      return <StagesFigure domain={domain} {...figure} />;
    case "tree":
      return <TreeFigure title={title} {...figure} />;
    case "graph":
      return <GraphFigure title={title} domain={domain} {...figure} />;
  }
}
