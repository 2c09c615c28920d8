import type uPlot from "uplot";
import { formatTime, formatValue } from "../../common/format";
import type { CardOf } from "./kinds";

export const CHART_HEIGHT = 180;

// A canvas cannot follow the theme's tokens, so these are chosen to read in both themes.
const COLOURS = ["#f7931a", "#3b82f6", "#10b981", "#ef4444"] as const;
const AXIS: uPlot.Axis = { stroke: "#837e77", font: '11px "Inter Variable", sans-serif', ticks: { show: false } };

export function seriesColour(index: number): string {
  return COLOURS[index % COLOURS.length] ?? COLOURS[0];
}

export function chartOptions(card: CardOf<"chart">, width: number, point: (index?: number) => void): uPlot.Options {
  return {
    width,
    height: CHART_HEIGHT,
    ms: 1,
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    hooks: { setCursor: [(plot) => point(plot.cursor.idx ?? undefined)] },
    scales: { y: { range: (_, __, max) => [0, card.unit === "percent" ? Math.max(100, max) : max * 1.1 || 1] } },
    axes: [
      { ...AXIS, size: 28, space: 80, grid: { show: false }, values: (_, times) => times.map(formatTime) },
      {
        ...AXIS,
        size: card.unit === "bytes_per_second" ? 68 : 46,
        grid: { stroke: "#837e7726", width: 1 },
        values: (_, values) => values.map((value) => formatValue(value, card.unit)),
      },
    ],
    series: [
      {},
      ...card.series.map((_, index) => ({
        stroke: seriesColour(index),
        fill: `${seriesColour(index)}1a`,
        width: 1.75,
        points: { show: card.times.length < 3 },
      })),
    ],
  };
}
