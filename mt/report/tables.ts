import { toCsv } from '../io/csv.js';
import { METRIC_NAMES, METRICS } from '../metrics/metrics.js';
import { latexTable } from './latex.js';
import { markdownTable } from './markdown.js';
import type { SetResults } from './results.js';

const CSV_HEADER = [
  ...['test_set', 'system', 'metric', 'score', 'low', 'high', 'seeds', 'spread'],
  ...['baseline', 'difference', 'difference_low', 'difference_high', 'p', 'significant', 'signature'],
];

const figure = (value?: number): number | string => (value === undefined ? '' : Number(value.toFixed(4)));

/** One row for each test set, system and metric, which is the form that plotting and statistics tools take. */
function csvRows({ set, baseline = '', signatures, systems }: SetResults): (string | number)[][] {
  return systems.flatMap((system) =>
    METRICS.map((metric) => {
      const { score, low, high, seeds, spread, difference: d } = system[metric];
      return [
        ...[set, system.name, METRIC_NAMES[metric], ...[score, low, high, seeds.length, spread].map(figure)],
        ...[baseline, ...[d?.value, d?.low, d?.high, d?.p].map(figure), String(d?.significant ?? '')],
        signatures[metric],
      ];
    }),
  );
}

interface TableFormat {
  name: string;
  extension: string;
  write(results: SetResults[]): string;
}

export const TABLE_FORMATS = {
  markdown: { name: 'Markdown', extension: 'md', write: (results) => `${results.map(markdownTable).join('\n\n')}\n` },
  latex: { name: 'LaTeX', extension: 'tex', write: (results) => `${results.map(latexTable).join('\n\n')}\n` },
  csv: { name: 'CSV', extension: 'csv', write: (results) => toCsv([CSV_HEADER, ...results.flatMap(csvRows)]) },
  json: { name: 'JSON', extension: 'json', write: (results) => `${JSON.stringify(results, null, 2)}\n` },
} satisfies Record<string, TableFormat>;
