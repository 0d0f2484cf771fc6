import type { Text } from '../text.js';
import { BEGIN } from '../vocabulary.js';

/** Frequent target words, such as postpositions and auxiliaries, have jumps of their own. */
const ROWS = 256;
/** How many observations the jumps of all words count for, in the row of one word. */
const SHARED_WEIGHT = 300;
const PRIOR = 0.5;

/** How far the link of a target word lies from the link before it. */
export class Jumps {
  /** The longest jump there can be. */
  readonly reach: number;
  /** Read at `row(word) + distance`. Uniform until they are estimated. */
  readonly probabilities: Float64Array;
  private readonly width: number;
  private readonly rows: Int32Array;

  constructor(
    source: Text,
    private readonly target: Text,
    wordStarts: Int32Array,
  ) {
    this.reach = source.starts.reduce((longest, start, s) => Math.max(longest, start - source.starts[s && s - 1]), 0);
    this.width = 2 * this.reach + 1;
    this.probabilities = new Float64Array(ROWS * this.width).fill(1 / this.width);
    const frequency = (word: number): number => wordStarts[word + 1] - wordStarts[word];
    const words = Array.from({ length: target.vocabularySize }, (_, word) => word);
    this.rows = new Int32Array(words.length).fill(this.reach);
    words.sort((a, b) => frequency(b) - frequency(a));
    words.slice(0, ROWS - 1).forEach((word, rank) => (this.rows[word] += (rank + 1) * this.width));
  }

  row(word: number): number {
    return this.rows[word];
  }

  estimate(links: Uint16Array): void {
    const { probabilities, width, rows } = this;
    const { words } = this.target;
    probabilities.fill(0);
    for (let p = 0, before = 0; p < words.length; p++) {
      if (words[p] === BEGIN) before = 0;
      if (links[p] === 0) continue;
      probabilities[rows[words[p]] + links[p] - before]++;
      before = links[p];
    }
    const all = new Float64Array(width).fill(PRIOR);
    probabilities.forEach((count, at) => (all[at % width] += count));
    const sum = (values: Float64Array): number => values.reduce((total, value) => total + value);
    const scale = SHARED_WEIGHT / sum(all);
    for (let start = 0; start < probabilities.length; start += width) {
      const row = probabilities.subarray(start, start + width);
      const total = sum(row) + SHARED_WEIGHT;
      for (let i = 0; i < width; i++) row[i] = (row[i] + scale * all[i]) / total;
    }
  }
}
