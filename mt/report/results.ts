// The results table, and how its figures read wherever it is shown.
import { whole } from '../format.js';
import type { Difference, Estimate, Interval, Metric } from '../metrics/compare.js';
import { ALPHA, DEFAULT_RESAMPLES } from '../metrics/compare.js';

export interface SystemResults extends Record<Metric, Estimate> {
  name: string;
  /** Those that have been scored; each estimate has their scores in this order. */
  seeds: number[];
}

export interface SetResults {
  set: string;
  sentences: number;
  /** Absent until the baseline has been scored. */
  baseline?: string;
  signatures: Record<Metric, string>;
  systems: SystemResults[];
}

export function scoreText({ score, spread }: Estimate): string {
  return score.toFixed(2) + (spread === undefined ? '' : ` ± ${spread.toFixed(2)}`);
}

export const intervalText = ({ low, high }: Interval): string => `[${low.toFixed(2)}, ${high.toFixed(2)}]`;

export const signed = (value: number): string => `${value < 0 ? '' : '+'}${value.toFixed(2)}`;

/** No p-value below this can come from so many resamples. */
const LEAST_P = 2 / (DEFAULT_RESAMPLES + 1);

export const pText = ({ p }: Difference): string => `p ${p > LEAST_P ? '=' : '≤'} ${p.toFixed(3)}`;

/** `+1.20 (p = 0.004)`, `+0.20 (not significant)`. */
export function differenceText({ difference }: Estimate): string {
  if (!difference) return '';
  return `${signed(difference.value)} (${difference.significant ? pText(difference) : 'not significant'})`;
}

export const hasDifferences = ({ baseline, systems }: SetResults): boolean =>
  baseline !== undefined && systems.length > 1;

export const hasSeeds = ({ systems }: SetResults): boolean => systems.some(({ seeds }) => seeds.length > 1);

/** What a reader needs in order to read the table, fit for a caption. */
export function methodText(results: SetResults): string {
  const seeds = hasSeeds(results);
  return [
    seeds && 'With several seeds, a score is their mean ± standard deviation.',
    `Brackets hold 95% intervals, from ${whole(DEFAULT_RESAMPLES)} bootstrap resamples of the sentences${seeds ? ' and seeds' : ''}.`,
    hasDifferences(results) &&
      `Differences are from the baseline (${results.baseline}), and are significant where a paired bootstrap gives a two-sided p of ${ALPHA} or less, with no correction for multiple comparisons.`,
    'Lower TER is better.',
  ]
    .filter(Boolean)
    .join(' ');
}
