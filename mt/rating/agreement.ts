import { sum } from '../aggregate.js';

/**
 * Krippendorff's alpha for ordinal values from 0 to `levels` - 1: 1 is full agreement, and 0 that of chance. A unit
 * holds the values that raters gave one thing, so any of them may be missing. It is null where there is nothing to
 * compare: no unit has two values, or all values are the same.
 */
export function ordinalAlpha(units: number[][], levels: number): number | null {
  const paired = units.filter((unit) => unit.length > 1).map((unit) => tally(unit, levels));
  const totals = Array.from({ length: levels }, (_, level) => sum(paired.map((counts) => counts[level])));
  // The ordinal distance between two values is the square of the difference of their middle ranks.
  const ranks = totals.map((total, level) => sum(totals.slice(0, level)) + total / 2);
  const disagreement = (counts: number[]): number =>
    sum(counts.flatMap((a, i) => counts.map((b, j) => a * b * (ranks[i] - ranks[j]) ** 2))) / (sum(counts) - 1);
  const expected = disagreement(totals);
  return expected > 0 ? 1 - sum(paired.map(disagreement)) / expected : null;
}

/** How often each value from 0 to `levels` - 1 occurs. */
export function tally(values: number[], levels: number): number[] {
  const counts = new Array<number>(levels).fill(0);
  for (const value of values) counts[value]++;
  return counts;
}
