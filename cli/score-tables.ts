import type { Difference, Estimate, Interval } from '../mt/metrics/compare.js';
import { METRIC_NAMES, METRICS } from '../mt/metrics/metrics.js';
import type { Metric } from '../mt/metrics/metrics.js';
import type { FileScores } from '../mt/metrics/score-files.js';
import { SIGNATURE_KEYS } from '../mt/metrics/score.js';

const figure = (value: number): string => value.toFixed(2);
const signed = (value: number): string => (value > 0 ? '+' : '') + figure(value);
const range = ({ low, high }: Interval, format = figure): string => `${format(low)} to ${format(high)}`;

/** A row per file, or a table per metric if there are intervals; then the signatures, which all the files share. */
export function formatScores(files: FileScores[]): string {
  const [first] = files;
  const metrics = METRICS.filter((metric) => metric in first);
  const tables = first.bootstrap ? metrics.map((metric) => estimateRows(files, metric)) : [scoreRows(files, metrics)];
  const signatures = metrics.map((metric) => [METRIC_NAMES[metric], `${first[SIGNATURE_KEYS[metric]]}`]);
  if (first.bootstrap) signatures.push(['95%', `bs:${first.bootstrap.resamples}|seed:${first.bootstrap.seed}`]);
  return [...tables, signatures].map(columns).join('\n\n');
}

function scoreRows(files: FileScores[], metrics: Metric[]): string[][] {
  return [
    [...metrics.map((metric) => METRIC_NAMES[metric]), 'hypothesis'],
    ...files.map((file) => [...metrics.map((metric) => figure(file[metric] as number)), file.hypothesis]),
  ];
}

function estimateRows(files: FileScores[], metric: Metric): string[][] {
  const paired = files[0].bootstrap?.baseline !== undefined;
  const ifPaired = (cells: string[]): string[] => (paired ? cells : []);
  return [
    [METRIC_NAMES[metric], '95% interval', ...ifPaired(['difference', '95% interval', 'p', 'verdict']), 'hypothesis'],
    ...files.map(({ hypothesis, bootstrap }) => {
      const { score, difference, ...interval } = bootstrap?.[metric] as Estimate;
      return [figure(score), range(interval), ...ifPaired(differenceCells(metric, difference)), hypothesis];
    }),
  ];
}

function differenceCells(metric: Metric, difference?: Difference): string[] {
  if (!difference) return ['', '', '', 'baseline'];
  const { value, p, significant } = difference;
  const gain = metric === 'ter' ? -value : value;
  const verdict = !significant ? 'not significant' : gain > 0 ? 'better' : 'worse';
  return [signed(value), range(difference, signed), p < 0.001 ? '<0.001' : p.toFixed(3), verdict];
}

/** Aligns all but the last column to the right. Loading a table library would take a good part of a small job's time. */
function columns(rows: string[][]): string {
  const widths = rows[0].map((_, c) => Math.max('100.00'.length, ...rows.map((row) => row[c].length)));
  widths[widths.length - 1] = 0;
  return rows.map((row) => row.map((cell, c) => cell.padStart(widths[c])).join('  ')).join('\n');
}
