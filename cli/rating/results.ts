import { count, whole } from '../../mt/format.js';
import { SCALE } from '../../mt/rating/scale.js';
import type { RatingSummary } from '../../mt/rating/summary.js';
import { table } from '../print.js';

export function describeRatings({ set, seed, ratings, raters, systems, agreement }: RatingSummary): string {
  const rows = systems.map(({ name, reference, counts, sentences, mean, interval }) => [
    reference ? '(reference)' : name,
    whole(sentences),
    ...counts.map(whole),
    mean?.toFixed(2) ?? '',
    interval?.map((end) => end.toFixed(2)).join(' to ') ?? '',
  ]);
  const alpha = agreement.alpha?.toFixed(2) ?? 'undefined, since all scores are the same,';
  return [
    `Test set ${set}, seed ${seed}: ${count(ratings, 'rating')} from ${count(raters, 'rater')}`,
    table(['System', 'Sentences', ...SCALE.map((_, score) => `Rated ${score}`), 'Mean', '95% interval'], rows),
    agreement.items > 0
      ? `Agreement: Krippendorff's ordinal alpha is ${alpha} on ${count(agreement.items, 'translation')}`
      : 'Agreement: no translation has two raters',
  ].join('\n');
}
