import type { JSX } from 'preact';
import type { Chart, Point, Series } from '../chart.js';
import type { Report } from '../report.js';
import { Charts, Note } from './parts.js';

export function curves(report: Report, series: Series[]): JSX.Element | undefined {
  const all = report.curves.flatMap(({ name, seed, validations }) =>
    validations.map((validation) => ({ series: name, line: seed, validation })),
  );
  if (all.length === 0) return undefined;
  const bySteps = (measure: 'loss' | 'perplexity' | 'bleu'): Point[] =>
    all.flatMap(({ validation: v, ...line }) => ('step' in v ? { ...line, x: v.step, y: v[measure] } : []));
  const byRounds = all.flatMap(({ validation: v, ...line }) =>
    'round' in v ? { ...line, x: v.round, y: v.bleu } : [],
  );
  const step = { kind: 'lines', x: 'Step' } as const;
  const charts: Chart[] = [
    { ...step, title: 'Training loss', y: 'Cross-entropy', points: bySteps('loss') },
    {
      ...step,
      title: 'Perplexity on dev',
      y: 'Perplexity (log scale)',
      points: bySteps('perplexity'),
      logarithmic: true,
    },
    { ...step, title: 'BLEU on dev, by greedy search', y: 'BLEU', points: bySteps('bleu') },
    { kind: 'lines', title: 'BLEU on dev, while tuning', x: 'Round', y: 'BLEU', points: byRounds },
  ];
  return (
    <>
      <Charts charts={charts} series={series} />
      {report.curves.length > new Set(report.curves.map(({ name }) => name)).size && <Note>Each seed is a line.</Note>}
    </>
  );
}
