import { count, plainMarkdown } from '../format.js';
import { METRIC_NAMES, METRICS } from '../metrics/metrics.js';
import { differenceText, hasDifferences, intervalText, methodText, scoreText } from './results.js';
import type { SetResults } from './results.js';

const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;

export function markdownTable(results: SetResults): string {
  const { set, sentences, signatures, systems } = results;
  const columns = (score: string, difference: string): string[] =>
    hasDifferences(results) ? [score, difference] : [score];
  const header = ['System', ...METRICS.flatMap((metric) => columns(METRIC_NAMES[metric], `Δ ${METRIC_NAMES[metric]}`))];
  const rows = systems.map((system) => [
    plainMarkdown(system.name),
    ...METRICS.flatMap((metric) =>
      columns(`${scoreText(system[metric])} ${intervalText(system[metric])}`, differenceText(system[metric])),
    ),
  ]);
  return [
    `Test set ${plainMarkdown(set)}, ${count(sentences, 'sentence')}:`,
    [header, header.map((_, i) => (i === 0 ? ':--' : '--:')), ...rows].map(row).join('\n'),
    plainMarkdown(methodText(results)),
    METRICS.map((metric) => `- ${METRIC_NAMES[metric]}: \`${signatures[metric]}\``).join('\n'),
  ].join('\n\n');
}
