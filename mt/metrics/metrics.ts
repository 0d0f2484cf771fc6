import { bleuStatistics, computeBleu, computeSentenceBleu } from './bleu.js';
import { chrfStatistics, computeChrf, WORD_ORDER } from './chrf.js';
import type { ChrfStatistics } from './chrf.js';
import type { ScoringOptions } from './options.js';
import { sumStatistics } from './statistics.js';
import type { Statistics } from './statistics.js';
import { computeTer, terStatistics } from './ter.js';

export const METRICS = ['bleu', 'chrf', 'chrfPlusPlus', 'ter'] as const;

export type Metric = (typeof METRICS)[number];

export const METRIC_NAMES: Record<Metric, string> = { bleu: 'BLEU', chrf: 'chrF', chrfPlusPlus: 'chrF++', ter: 'TER' };

/** From summed statistics to a score. */
export const COMPUTE: Record<Metric, (sum: Statistics) => number> = {
  bleu: (sum) => computeBleu(sum).bleu,
  chrf: computeChrf,
  chrfPlusPlus: computeChrf,
  ter: computeTer,
};

export interface MetricOptions extends ScoringOptions {
  /** The default is all of them. */
  metrics?: readonly Metric[];
}

/** For each metric that was asked for, the statistics of each sentence of one output. */
export type SentenceStatistics = Partial<Record<Metric, Statistics[]>>;

export function sentenceStatistics(
  hypotheses: string[],
  references: string[][],
  options: MetricOptions = {},
): SentenceStatistics {
  const { metrics = METRICS } = options;
  const statistics: SentenceStatistics = {};
  const wordOrder = metrics.includes('chrfPlusPlus') ? WORD_ORDER : 0;
  let chrf: ChrfStatistics[] | undefined;
  for (const metric of metrics) {
    if (metric === 'bleu') statistics.bleu = bleuStatistics(hypotheses, references, options);
    else if (metric === 'ter') statistics.ter = terStatistics(hypotheses, references);
    else {
      chrf ??= chrfStatistics(hypotheses, references, options, wordOrder);
      statistics[metric] = chrf.map((both) => both[metric]);
    }
  }
  return statistics;
}

export function statisticsOf(statistics: SentenceStatistics, metric: Metric): Statistics[] {
  const sentences = statistics[metric];
  if (!sentences) throw new RangeError(`${METRIC_NAMES[metric]} was not counted.`);
  return sentences;
}

/** The corpus-level score of the sentences with these indices, of which there is at least one, or else of all. */
export function scoreSubset(statistics: SentenceStatistics, metric: Metric, indices?: readonly number[]): number {
  const sentences = statisticsOf(statistics, metric);
  return COMPUTE[metric](sumStatistics(indices?.map((i) => sentences[i]) ?? sentences));
}

/** Each sentence's own score. */
export function scoreSentences(statistics: SentenceStatistics, metric: Metric): number[] {
  return statisticsOf(statistics, metric).map(metric === 'bleu' ? computeSentenceBleu : COMPUTE[metric]);
}
