import { Random } from '../random.js';
import type { Statistics } from './statistics.js';

/**
 * Draws test sets of the same size, with replacement, and sums each table of sentences' statistics over each of them.
 * All the tables share the draws, which is what pairs them. The result is by table, then by resample.
 */
export function resampleSums(tables: Statistics[][], resamples: number, seed: number): Statistics[][] {
  const random = new Random(seed);
  const size = tables[0].length;
  const sums = tables.map((): Statistics[] => []);
  for (let r = 0; r < resamples; r++) {
    const drawn = Array.from({ length: size }, () => random.below(size));
    tables.forEach((table, t) => {
      const sum = table[0].map(() => 0);
      for (const i of drawn) for (let c = 0; c < sum.length; c++) sum[c] += table[i][c];
      sums[t].push(sum);
    });
  }
  return sums;
}
