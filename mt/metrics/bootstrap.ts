import type { Statistics } from './statistics.js';

/** A double holds whole numbers exactly up to this many bits. */
const EXACT_BITS = 53;
/** How many columns `weigh` takes at once. */
const GROUP = 6;

/**
 * Draws test sets of the same size, with replacement, and sums each table of sentences' statistics over each of them.
 * All the tables share the draws, which is what pairs them. The result is by table, then by resample.
 *
 * A resample is a weight for each sentence: how often it was drawn. Since a sum needs few of a double's bits, several
 * resamples share each weight, as the digits of one number, and one pass over the statistics serves them all.
 */
export function resampleSums(tables: Statistics[][], resamples: number, seed: number): Statistics[][] {
  const columns = tables.flatMap((table) => table[0].map((_, c) => column(table, c)));
  const weights = new Float64Array(tables[0].length);
  const bits = Math.max(...columns.map(bitsOfSum));
  const base = 2 ** bits;
  const digits = Math.max(1, Math.floor(EXACT_BITS / bits));
  const packed = new Float64Array(columns.length + GROUP);
  const sums = tables.map((): Statistics[] => []);

  for (let done = 0, state = seed | 0; done < resamples; done += digits) {
    const count = Math.min(digits, resamples - done);
    weights.fill(0);
    for (let digit = 0; digit < count; digit++) state = draw(weights, base ** digit, state);
    for (let c = 0; c < columns.length; c += GROUP) weigh(columns, c, weights, packed);
    for (let t = 0, c = 0; t < tables.length; t++) {
      const width = tables[t][0].length;
      for (let digit = 1; digit <= count; digit++) sums[t].push(takeDigit(packed, c, width, digit < count ? base : 0));
      c += width;
    }
  }
  return sums;
}

function column(table: Statistics[], c: number): Float64Array {
  const values = new Float64Array(table.length);
  for (let i = 0; i < table.length; i++) values[i] = table[i][c];
  return values;
}

/** Enough for a resample that draws the largest value every time. Fractions need a whole double. */
function bitsOfSum(values: Float64Array): number {
  let largest = 1;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isInteger(values[i])) return EXACT_BITS;
    largest = Math.max(largest, values[i]);
  }
  return (largest * values.length).toString(2).length;
}

/** Draws by hashing a counter, which it returns. `Random` keeps its state in memory, which is slower. */
function draw(weights: Float64Array, unit: number, counter: number): number {
  const scale = weights.length / 2 ** 32;
  for (let i = 0; i < weights.length; i++) {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    weights[(((bits ^ (bits >>> 16)) >>> 0) * scale) | 0] += unit;
  }
  return counter;
}

/** The weighted sums of a group of columns. A short last group is filled with its first column. */
function weigh(columns: Float64Array[], first: number, weights: Float64Array, sums: Float64Array): void {
  const [a, b = a, c = a, d = a, e = a, f = a] = columns.slice(first, first + GROUP);
  let sumA = 0;
  let sumB = 0;
  let sumC = 0;
  let sumD = 0;
  let sumE = 0;
  let sumF = 0;
  for (let i = 0; i < weights.length; i++) {
    const weight = weights[i];
    sumA += weight * a[i];
    sumB += weight * b[i];
    sumC += weight * c[i];
    sumD += weight * d[i];
    sumE += weight * e[i];
    sumF += weight * f[i];
  }
  sums.set([sumA, sumB, sumC, sumD, sumE, sumF], first);
}

/** Removes the lowest digit from some of the sums. With a base of 0, it takes all that is left. */
function takeDigit(packed: Float64Array, first: number, width: number, base: number): Statistics {
  const sum: Statistics = [];
  for (let c = first; c < first + width; c++) {
    const rest = base > 0 ? Math.floor(packed[c] / base) : 0;
    sum.push(packed[c] - rest * base);
    packed[c] = rest;
  }
  return sum;
}
