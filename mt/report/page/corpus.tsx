import type { JSX } from 'preact';
import type { Languages } from '../../corpus/pair.js';
import { CLEANING_RULES, LENGTH_RULES } from '../../corpus/rules.js';
import { HISTOGRAM_END } from '../../corpus/stats.js';
import type { CorpusStats } from '../../corpus/stats.js';
import { count } from '../../format.js';
import { language } from '../../text/languages.js';
import { coloured } from '../chart.js';
import type { Chart } from '../chart.js';
import { corpusTable } from '../corpus-table.js';
import type { DroppedByRule } from '../dropped.js';
import type { Report } from '../report.js';
import { Charts, Note, Table } from './parts.js';

const RULES = { ...CLEANING_RULES, ...LENGTH_RULES };

function Statistics({ stats, languages }: { stats: CorpusStats; languages: Languages }): JSX.Element {
  const [header, rows] = corpusTable(stats, languages);
  const tests = Object.entries(stats.test).map(([name, set]) => [`test ${name}`, set] as const);
  const sets = [['train', stats.train] as const, ...tests];
  const charts = (['source', 'target'] as const).map((side): Chart => {
    // Release 0.1 stored no histograms.
    const points = sets.flatMap(([series, { pairs, [side]: measured }]) =>
      (measured.histogram?.concat(0) ?? []).map((sentences, x) => ({ series, x, y: (100 * sentences) / pairs })),
    );
    const x = points.some(({ x }) => x > HISTOGRAM_END) ? `Tokens (${HISTOGRAM_END} is that or more)` : 'Tokens';
    const title = `Sentence lengths in ${language(languages[side]).name}`;
    return { kind: 'histogram', title, x, y: '% of sentences', points };
  });
  return (
    <>
      <Table header={header} rows={rows} words={2} />
      <Note>The training data is counted after cleaning. Unknown is the share of tokens that it lacks.</Note>
      <Charts charts={charts} series={coloured(sets.map(([name]) => name))} />
    </>
  );
}

function Rule({ dropped, languages }: { dropped: DroppedByRule; languages: Languages }): JSX.Element {
  const { rule, pairs, examples } = dropped;
  const heading = (
    <>
      <code>{rule}</code> <b>{count(pairs, 'pair')}</b> <span class="note">{RULES[rule].description}</span>
    </>
  );
  if (pairs === 0) return <div class="rule">{heading}</div>;
  return (
    <details class="rule">
      <summary>{heading}</summary>
      {examples.map(({ file, line, source, target }) => (
        <article>
          <Note>
            {file}, line {line}
          </Note>
          <div class="sides">
            <p lang={languages.source}>{source}</p>
            <p lang={languages.target}>{target}</p>
          </div>
        </article>
      ))}
    </details>
  );
}

export function corpus({ stats, dropped, recipe }: Report): JSX.Element | undefined {
  if (dropped.length === 0) return undefined;
  return (
    <>
      {stats && <Statistics stats={stats} languages={recipe} />}
      <h3>What cleaning dropped</h3>
      <Note>A pair counts under the first rule that it breaks. Open a rule for its first examples.</Note>
      {dropped.map((each) => (
        <Rule dropped={each} languages={recipe} />
      ))}
    </>
  );
}
