import type { JSX } from 'preact';
import { whole } from '../../format.js';
import type { Chart, Series } from '../chart.js';
import type { Bucket, Report, SetComparison } from '../report.js';
import { Charts, Note, Table } from './parts.js';

interface Breakdown extends Pick<Chart, 'title' | 'x' | 'y'> {
  buckets: Bucket[];
  unit: string;
}

function Breakdowns({ comparison, series }: { comparison: SetComparison; series: Series[] }): JSX.Element {
  const { byLength, byFrequency, results } = comparison;
  const names = results.systems.map(({ name }) => name);
  const breakdowns: Breakdown[] = [
    { title: 'BLEU by sentence length', x: 'Source tokens', y: 'BLEU', buckets: byLength, unit: 'Sentences' },
    {
      title: 'Word accuracy by frequency',
      x: 'Times in the training data',
      y: 'F-measure',
      buckets: byFrequency,
      unit: 'Words in the reference',
    },
  ].filter(({ buckets }) => buckets.length > 0);
  const charts = breakdowns.map(({ title, x, y, buckets }): Chart => {
    const points = buckets.flatMap(({ label, scores }) => scores.map((y, s) => ({ series: names[s], x: label, y })));
    return { kind: 'lines', title, x, y, points };
  });
  return (
    <>
      <Charts charts={charts} series={series} />
      <details>
        <summary>The figures, and how much each rests on</summary>
        {breakdowns.map(({ x, y, buckets, unit }) => (
          <Table
            header={[x, ...buckets.map(({ label }) => label)]}
            rows={[
              [unit, ...buckets.map(({ size }) => whole(size))],
              ...names.map((name, s) => [`${y} of ${name}`, ...buckets.map(({ scores }) => scores[s].toFixed(2))]),
            ]}
          />
        ))}
      </details>
    </>
  );
}

/** The script that is given them draws the sentences. With no `<` in the JSON, no text can end its element. */
function Sentences({ comparison: { sentences, results } }: { comparison: SetComparison }): JSX.Element {
  const json = JSON.stringify(sentences).replaceAll('<', '\\u003c');
  const { length } = sentences.lines;
  return (
    <div class="sentences">
      <h4>Sentence by sentence</h4>
      <Note>
        By each sentence's chrF, with a system's first seed.{' '}
        {results.systems.length > 1 ? (
          <>
            A word that only one side has is marked as <mark class="right">in a reference</mark> or{' '}
          </>
        ) : (
          'A word is marked if it is '
        )}
        <mark class="wrong">in no reference</mark>.
        {length < results.sentences && ` This page holds ${whole(length)} of the sentences, evenly spread.`}
      </Note>
      <script type="application/json" dangerouslySetInnerHTML={{ __html: json }} />
    </div>
  );
}

export function differences({ comparisons }: Report, series: Series[]): JSX.Element[] | undefined {
  if (comparisons.length === 0) return undefined;
  return comparisons.map((comparison) => (
    <>
      <h3>Test set {comparison.results.set}</h3>
      <Breakdowns comparison={comparison} series={series} />
      <Sentences comparison={comparison} />
    </>
  ));
}
