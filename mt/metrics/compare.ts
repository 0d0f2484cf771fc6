import { Random } from '../random.js';
import { resampleSums } from './bootstrap.js';
import { COMPUTE, METRICS, scoreSubset, sentenceStatistics, statisticsOf } from './metrics.js';
import type { Metric, MetricOptions, SentenceStatistics } from './metrics.js';
import type { Statistics } from './statistics.js';
import { defaultTokenizer } from './tokenizers/index.js';

export type { Metric } from './metrics.js';

export const DEFAULT_RESAMPLES = 1000;
export const DEFAULT_SEED = 12345;
/** A difference is significant at this p-value or below, and an interval leaves out this share of the resamples. */
export const ALPHA = 0.05;

export interface BootstrapOptions {
  /** The index of the system that the others are compared with. */
  baseline?: number;
  resamples?: number;
  seed?: number;
}

/** A 95% confidence interval. */
export interface Interval {
  low: number;
  high: number;
}

/** A system's score less the baseline's, with a two-sided p-value. For TER, a negative value is a gain. */
export interface Difference extends Interval {
  value: number;
  p: number;
  significant: boolean;
}

export interface Estimate extends Interval {
  /** The mean over seeds. */
  score: number;
  seeds: number[];
  /** The sample standard deviation over seeds, where there are several. */
  spread?: number;
  /** The baseline has none. */
  difference?: Difference;
}

export type Comparison = Partial<Record<Metric, Estimate>>;

/** `systems` is by system, then seed, then line. `references` holds one array of lines per reference file. */
export function compareSystems(
  systems: string[][][],
  references: string[][],
  options: MetricOptions & BootstrapOptions = {},
): Comparison[] {
  const counting = { ...options, tokenize: options.tokenize ?? defaultTokenizer(references) };
  const statistics = systems.map((seeds) => seeds.map((lines) => sentenceStatistics(lines, references, counting)));
  return compareStatistics(statistics, options);
}

/**
 * The paired bootstrap (Koehn, 2004), on every metric that was counted. `systems` is by system, then seed. A resample
 * draws seeds as well as sentences, so that luck in training widens an interval as luck in the test set does.
 */
export function compareStatistics(systems: SentenceStatistics[][], options: BootstrapOptions = {}): Comparison[] {
  const { baseline, resamples = DEFAULT_RESAMPLES, seed = DEFAULT_SEED } = options;
  if (baseline !== undefined && !systems[baseline]) throw new RangeError(`There is no system ${baseline}.`);
  if (systems.length === 0) return [];
  const outputs = systems.flat();
  const metrics = METRICS.filter((metric) => outputs[0][metric]);
  const tables = metrics.flatMap((metric) => outputs.map((output) => statisticsOf(output, metric)));
  const sums = resampleSums(tables, resamples, seed);

  const comparisons = systems.map((): Comparison => ({}));
  for (const metric of metrics) {
    const samples = systems.map(({ length }) => meanOverDrawnSeeds(sums.splice(0, length), metric, seed));
    const scores = systems.map((seeds) => seeds.map((output) => scoreSubset(output, metric)));
    scores.forEach((seeds, s) => {
      const estimate: Estimate = { score: mean(seeds), seeds, ...interval(samples[s]) };
      if (seeds.length > 1) estimate.spread = standardDeviation(seeds);
      if (baseline !== undefined && s !== baseline) {
        const differences = samples[s].map((sample, r) => sample - samples[baseline][r]);
        const p = pValue(differences, sentencesThatDiffer([...systems[s], ...systems[baseline]], metric));
        const value = estimate.score - mean(scores[baseline]);
        estimate.difference = { value, ...interval(differences), p, significant: p <= ALPHA };
      }
      comparisons[s][metric] = estimate;
    });
  }
  return comparisons;
}

/** A system's score on each resample, from its sums by seed, then resample. Systems share these draws too. */
function meanOverDrawnSeeds(sums: Statistics[][], metric: Metric, seed: number): number[] {
  const random = new Random(~seed);
  const scores = sums.map((resamples) => resamples.map(COMPUTE[metric]));
  return scores[0].map((_, r) => mean(scores.map(() => random.pick(scores)[r])));
}

function interval(samples: number[]): Interval {
  const sorted = Float64Array.from(samples).sort();
  const tail = Math.max(0, Math.floor(((sorted.length + 1) * ALPHA) / 2) - 1);
  return { low: sorted[tail], high: sorted[sorted.length - 1 - tail] };
}

/**
 * Twice the share of resamples on the rarer side of zero. The bootstrap is too sure of a handful of sentences, so this
 * is never below the chance that all those that differ favour one system by luck.
 */
function pValue(differences: number[], differing: number): number {
  const rarer = Math.min(differences.filter((d) => d <= 0).length, differences.filter((d) => d >= 0).length);
  return Math.min(1, 2 * Math.max((rarer + 1) / (differences.length + 1), 0.5 ** differing));
}

function sentencesThatDiffer(outputs: SentenceStatistics[], metric: Metric): number {
  const [first, ...others] = outputs.map((output) => statisticsOf(output, metric));
  return first.filter((counts, i) => others.some((other) => other[i].some((count, c) => count !== counts[c]))).length;
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function standardDeviation(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / (values.length - 1));
}
