import type { JSX } from 'preact';
import { count } from '../../format.js';
import type { Estimate, Interval, Metric } from '../../metrics/compare.js';
import { METRIC_NAMES, METRICS } from '../../metrics/metrics.js';
import type { Chart, Point, Series } from '../chart.js';
import type { Report } from '../report.js';
import { hasDifferences, hasSeeds, intervalText, methodText, pText, scoreText, signed } from '../results.js';
import type { SetResults, SystemResults } from '../results.js';
import { TABLE_FORMATS } from '../tables.js';
import { Charts, Note, Offer, Swatch, Table } from './parts.js';

function Change({ metric, estimate: { difference } }: { metric: Metric; estimate: Estimate }): JSX.Element | null {
  if (!difference) return null;
  const better = difference.value > 0 !== (metric === 'ter');
  const verdict = difference.significant ? (better ? 'better' : 'worse') : 'unsure';
  return (
    <span class={verdict} title={`95% interval ${intervalText(difference)}, ${pText(difference)}`}>
      {signed(difference.value).replace('-', '−')}
      <small>{difference.significant ? pText(difference) : 'not significant'}</small>
    </span>
  );
}

function ResultsTable({ results, series }: { results: SetResults; series: Series[] }): JSX.Element {
  const differences = hasDifferences(results);
  const columns = <T,>(score: T, change: T): T[] => (differences ? [score, change] : [score]);
  const row = (system: SystemResults): (JSX.Element | null)[] => [
    <>
      <Swatch colour={series.find(({ name }) => name === system.name)?.colour} />
      {system.name
        .split(/(?=[+_])/)
        .flatMap((part) => [<wbr />, part])
        .slice(1)}
      <small>
        {[
          differences && system.name === results.baseline && 'baseline',
          hasSeeds(results) && count(system.seeds.length, 'seed'),
        ]
          .filter(Boolean)
          .join(', ')}
      </small>
    </>,
    ...METRICS.flatMap((metric) =>
      columns(
        <b title={system.seeds.map((seed, i) => `seed ${seed}: ${system[metric].seeds[i].toFixed(2)}`).join('\n')}>
          {scoreText(system[metric])}
          <small>{intervalText(system[metric])}</small>
        </b>,
        <Change metric={metric} estimate={system[metric]} />,
      ),
    ),
  ];
  const header = METRICS.flatMap((metric) => columns(`${METRIC_NAMES[metric]} ${metric === 'ter' ? '↓' : '↑'}`, 'Δ'));
  return <Table header={['System', ...header]} rows={results.systems.map(row)} />;
}

function intervalCharts({ baseline, systems }: SetResults): Chart[] {
  const point = (name: string, y: number, interval?: Interval): Point => ({
    series: name,
    x: name,
    y,
    range: interval && [interval.low, interval.high],
  });
  const scores = systems.map(({ name, bleu }) => point(name, bleu.score, bleu));
  const differences = systems.map(({ name, bleu: { difference: d } }) => point(name, d?.value ?? 0, d));
  const both = { kind: 'intervals', x: 'System' } as const;
  return [
    { ...both, title: 'BLEU, with 95% intervals', y: 'BLEU', points: scores },
    {
      ...both,
      title: `Difference from ${baseline}`,
      y: 'Δ BLEU',
      points: baseline === undefined ? [] : differences,
      mark: 0,
    },
  ];
}

export function results({ comparisons }: Report, series: Series[]): JSX.Element | undefined {
  const all = comparisons.map((comparison) => comparison.results);
  if (all.length === 0) return undefined;
  return (
    <>
      {all.map((results) => (
        <div class="results">
          <h3>
            Test set {results.set} <span class="note">{count(results.sentences, 'sentence')}</span>
          </h3>
          <ResultsTable results={results} series={series} />
          <Note>
            {methodText(results)}
            {results.baseline === undefined && ' The baseline has no score yet, so there are no differences.'}
          </Note>
          {results.systems.length > 1 && <Charts charts={intervalCharts(results)} series={series} legend={false} />}
          <details>
            <summary>Signatures</summary>
            <pre>{METRICS.map((metric) => `${METRIC_NAMES[metric].padEnd(7)}${results.signatures[metric]}\n`)}</pre>
          </details>
        </div>
      ))}
      <h3>The table for a paper</h3>
      <div class="offers">
        {Object.values(TABLE_FORMATS).map(({ name, extension, write }) => (
          <Offer name={name} file={`results.${extension}`} text={write(all)} />
        ))}
      </div>
    </>
  );
}
