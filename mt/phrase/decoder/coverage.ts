// Which source words have been translated: all before `gap`, and of those after it, the ones whose bit is set in
// `mask`. The distortion limit keeps them within 31 words of the gap, however long the sentence.
import { DISCONTINUOUS, MONOTONE, SWAP } from '../orientation.js';

/** The bits of the words from `from` up to `to`, none of which is before the gap. */
export function spanBits(gap: number, from: number, to: number): number {
  return ((1 << (to - from)) - 1) << (from - gap);
}

/** How many words in a row are covered, from the gap on. */
export function leadingOnes(mask: number): number {
  return 31 - Math.clz32(~mask & (mask + 1));
}

export function countOnes(mask: number): number {
  let count = 0;
  for (; mask !== 0; mask &= mask - 1) count++;
  return count;
}

function allCovered(gap: number, mask: number, from: number, to: number): boolean {
  if (to <= gap) return true;
  const bits = spanBits(gap, Math.max(from, gap), to);
  return (mask & bits) === bits;
}

function noneCovered(gap: number, mask: number, from: number, to: number): boolean {
  return from === to || (from >= gap && (mask & spanBits(gap, from, to)) === 0);
}

/** Of a new phrase from `start` up to `end`, against the previous one, which ended at `lastEnd`. */
export function orientationToPrevious(gap: number, mask: number, lastEnd: number, start: number, end: number): number {
  if (start >= lastEnd) return allCovered(gap, mask, lastEnd, start) ? MONOTONE : DISCONTINUOUS;
  return allCovered(gap, mask, end, lastEnd) ? SWAP : DISCONTINUOUS;
}

/** Of the previous phrase, which started at `lastStart` and ended at `lastEnd`, against the new one. */
export function orientationToNext(
  gap: number,
  mask: number,
  lastStart: number,
  lastEnd: number,
  start: number,
  end: number,
): number {
  if (start >= lastEnd) return noneCovered(gap, mask, lastEnd, start) ? MONOTONE : DISCONTINUOUS;
  return noneCovered(gap, mask, end, lastStart) ? SWAP : DISCONTINUOUS;
}

/** The sum of a row of scores, from `row`, over the words before `start` that are not covered. */
export function sumOverSkipped(scores: Float32Array, row: number, gap: number, mask: number, start: number): number {
  let sum = 0;
  for (let word = gap; word < start; word++) if (((mask >>> (word - gap)) & 1) === 0) sum += scores[row + word];
  return sum;
}
