import type { Chart, Series } from '../chart.js';
import { drawChart } from './plot.js';
import { save } from './save.js';

const NARROWEST = 100;
const LEGEND_LINE = 18;

/** Draws a group's charts, and again when their width changes or a series is switched off in their legend. */
export function showCharts(group: HTMLElement): void {
  const series: Series[] = JSON.parse(group.dataset.series ?? '');
  const switches = [...group.querySelectorAll('input')];
  for (const figure of group.querySelectorAll('figure')) {
    const chart: Chart = JSON.parse(figure.dataset.chart ?? '');
    const canvas = figure.appendChild(document.createElement('div'));
    let width = 0;
    const draw = (): void => {
      const hidden = new Set(switches.filter(({ checked }) => !checked).map(({ value }) => value));
      const points = chart.points.filter((point) => !hidden.has(point.series));
      canvas.replaceChildren(points.length > 0 ? drawChart({ ...chart, points }, series, width) : '');
    };
    new ResizeObserver(() => {
      if (canvas.clientWidth === width || canvas.clientWidth < NARROWEST) return;
      width = canvas.clientWidth;
      requestAnimationFrame(draw);
    }).observe(canvas);
    group.addEventListener('change', draw);
    figure.querySelector('button')?.addEventListener('click', () => {
      const drawn = series.filter(({ name }) => chart.points.some((point) => point.series === name));
      const shown = drawn.filter(({ name }) => switches.some(({ value, checked }) => checked && value === name));
      const svg = canvas.querySelector('svg');
      if (svg) save(`${chart.title}.svg`, new XMLSerializer().serializeToString(withLegend(svg, shown)));
    });
  }
}

/** A saved chart has left the page's legend behind, so it gets one of its own underneath. */
function withLegend(chart: SVGSVGElement, series: Series[]): SVGSVGElement {
  const svg = chart.cloneNode(true) as SVGSVGElement;
  const { width, height } = chart.viewBox.baseVal;
  series.forEach(({ name, colour }, i) => {
    const text = svg.appendChild(document.createElementNS(svg.namespaceURI, 'text'));
    const attributes = { x: 40, y: height + LEGEND_LINE * (i + 1), fill: colour, 'text-anchor': 'start' };
    for (const [key, value] of Object.entries(attributes)) text.setAttribute(key, String(value));
    text.textContent = `● ${name}`;
  });
  const total = height + LEGEND_LINE * (series.length + 0.5);
  svg.setAttribute('height', String(total));
  svg.setAttribute('viewBox', `0 0 ${width} ${total}`);
  return svg;
}
