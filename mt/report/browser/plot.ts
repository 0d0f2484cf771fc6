import { areaY, axisY, barX, dot, line, plot, pointer, ruleX, ruleY, tip } from '@observablehq/plot';
import type { PlotOptions } from '@observablehq/plot';
import type { Chart, Point, Series } from '../chart.js';

const ROW_HEIGHT = 26;
const LETTER_WIDTH = 7;
/** Past so many points, dots would hide the lines. */
const MOST_DOTS = 150;

/** The scale is named, or a system called `red` would be drawn in red. */
const bySeries = { value: 'series', scale: 'color' } as const;

const distinct = <T>(values: T[]): T[] => [...new Set(values)];
const figure = (value: number): string => String(Number(value.toFixed(2)));

function lines({ kind, x, y, points, logarithmic }: Chart): PlotOptions {
  const places = distinct(points.map((point) => point.x));
  const buckets = typeof places[0] === 'string';
  const histogram = kind === 'histogram';
  const channels = { x: 'x', y: 'y', z: (point: Point) => `${point.series} ${point.line}` };
  const title = (point: Point): string => `${point.series}\n${x}: ${point.x}\n${y}: ${figure(point.y)}`;
  return {
    height: 250,
    marginTop: 26,
    marginBottom: 40,
    x: {
      label: x,
      inset: buckets ? 0 : 6,
      ...(buckets ? { type: 'point', domain: places, padding: 0.3 } : { ticks: places.length > 5 ? 5 : places }),
      ...(!buckets && { tickFormat: ',d' }),
    },
    y: {
      label: y,
      grid: true,
      nice: !logarithmic && 5,
      ticks: 5,
      ...(logarithmic && { type: 'log', tickFormat: '~s' }),
    },
    marks: [
      histogram
        ? areaY(points, { x: 'x', y1: 0, y2: 'y', z: 'series', fill: bySeries, fillOpacity: 0.12, curve: 'step' })
        : null,
      line(points, { ...channels, stroke: bySeries, strokeWidth: 1.75, curve: histogram ? 'step' : 'linear' }),
      !histogram && points.length <= MOST_DOTS ? dot(points, { ...channels, fill: bySeries, r: 2.5 }) : null,
      tip(points, pointer({ x: 'x', y: 'y', title })),
    ],
  };
}

/** One named row for each x, with y along it. */
function rows({ y, points }: Chart, width: number, ...marks: NonNullable<PlotOptions['marks']>): PlotOptions {
  const names = distinct(points.map((point) => String(point.x)));
  const marginLeft = Math.min(0.42 * width, 16 + LETTER_WIDTH * Math.max(...names.map((name) => name.length)));
  const labels = axisY({ tickSize: 0, textOverflow: 'ellipsis-middle', lineWidth: (marginLeft - 8) / 12, label: null });
  return {
    height: 50 + ROW_HEIGHT * names.length,
    marginTop: 6,
    marginBottom: 40,
    marginLeft,
    x: { label: y, grid: true, nice: 5, ticks: 5 },
    y: { type: 'band', domain: names, padding: 0.25 },
    marks: [labels, ...marks],
  };
}

function intervals(chart: Chart, width: number): PlotOptions {
  const { points, mark } = chart;
  const end = (i: number) => (point: Point) => point.range?.[i];
  return rows(
    chart,
    width,
    mark === undefined ? null : ruleX([mark], { strokeDasharray: '3 3', strokeOpacity: 0.6 }),
    ruleY(points, { y: 'x', x1: end(0), x2: end(1), stroke: bySeries, strokeWidth: 2.5, strokeLinecap: 'round' }),
    dot(points, { y: 'x', x: 'y', fill: bySeries, r: 4.5, title: (point: Point) => figure(point.y) }),
  );
}

function shares(chart: Chart, width: number): PlotOptions {
  const title = (point: Point): string => `${point.series}: ${figure(point.y)}%`;
  return rows(chart, width, barX(chart.points, { y: 'x', x: 'y', fill: bySeries, title }));
}

const KINDS = { lines, histogram: lines, intervals, shares };

export function drawChart(chart: Chart, series: Series[], width: number): Element {
  return plot({
    ...KINDS[chart.kind](chart, width),
    width,
    ariaLabel: chart.title,
    color: { type: 'categorical', domain: series.map(({ name }) => name), range: series.map(({ colour }) => colour) },
    style: { fontSize: '12px' },
  });
}
