import type { JSX } from 'preact';
import { sum } from '../../aggregate.js';
import { count, whole } from '../../format.js';
import { SCALE } from '../../rating/scale.js';
import { FEWEST_SENTENCES } from '../../rating/summary.js';
import type { RatingSummary, SystemRatings } from '../../rating/summary.js';
import type { Chart } from '../chart.js';
import type { Report } from '../report.js';
import { intervalText } from '../results.js';
import { Charts, Note, Table } from './parts.js';

const SCORES = ['#e0524b', '#c9a227', '#2fa360'].map((colour, score) => ({
  name: `${score}: ${SCALE[score]}`,
  colour,
}));

/** A system can be called "reference" too. */
const nameOf = ({ name, reference }: SystemRatings): string => (reference ? '(the reference)' : name);

function sharesChart({ systems }: RatingSummary): Chart {
  const points = systems.flatMap((system) => {
    const total = sum(system.counts);
    const shares = total > 0 ? system.counts.map((given) => (100 * given) / total) : [];
    return shares.map((y, score) => ({ series: SCORES[score].name, x: nameOf(system), y }));
  });
  return { kind: 'shares', title: 'Share of each score', x: 'System', y: '% of ratings', points };
}

function agreementText({ agreement: { alpha, items } }: RatingSummary): string {
  if (items === 0) return 'No translation has two ratings yet, so agreement between raters is unknown.';
  const shared = `the ${count(items, 'translation')} that two or more have rated`;
  if (alpha === null) return `Agreement between raters is undefined: every rating of ${shared} is the same.`;
  return `Agreement between raters is ${alpha.toFixed(2)}, as Krippendorff's ordinal α over ${shared}; 1 is perfect, and 0 is chance.`;
}

function Study({ summary }: { summary: RatingSummary }): JSX.Element {
  const { set, seed, sentences, raters, ratings, systems } = summary;
  const rows = systems.map((system) => [
    nameOf(system),
    system.mean?.toFixed(2),
    system.interval && intervalText({ low: system.interval[0], high: system.interval[1] }),
    ...[...system.counts, system.sentences].map(whole),
  ]);
  const scores = SCALE.map((_, score) => `Rated ${score}`);
  return (
    <>
      <h3>
        Test set {set}{' '}
        <span class="note">
          {count(sentences, 'sentence')} drawn with seed {seed}; {count(ratings, 'rating')} by {count(raters, 'rater')}
        </span>
      </h3>
      <Table header={['System', 'Mean', '95% interval', ...scores, 'Sentences']} rows={rows} />
      <Note>
        {agreementText(summary)} Intervals are from a bootstrap over sentences, and need {FEWEST_SENTENCES} of them.
      </Note>
      <Charts charts={[sharesChart(summary)]} series={SCORES} />
    </>
  );
}

export function ratings(report: Report): JSX.Element[] | undefined {
  return report.ratings.length > 0 ? report.ratings.map((summary) => <Study summary={summary} />) : undefined;
}
