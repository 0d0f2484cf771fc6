import { NEXT, ORIENTATIONS, PREVIOUS } from '../orientation.js';
import type { Bitext } from './bitext.js';

/** How many occurrences the corpus as a whole counts for in a word's orientations, and the words in a pair's. */
const CORPUS_WEIGHT = 20;
const WORD_WEIGHT = 4;
const TEMPER = 0.6;

/**
 * Most phrase pairs are seen once, which says little about their orientation. The words at their edges are seen far
 * more often, and what follows a postposition or precedes a verb is much the same in any phrase.
 */
export class OrientationPrior {
  /** By the first and last source word, and by the target word at the edge in question. Counts, and then odds. */
  private readonly tables: Float32Array[];
  private readonly corpus = new Float64Array(ORIENTATIONS).fill(1);

  constructor(private readonly bitext: Bitext) {
    const { source, target } = bitext;
    this.tables = [source, source, target].map((side) => new Float32Array(side.vocabularySize * ORIENTATIONS));
  }

  /** `slot` is PREVIOUS or NEXT plus an orientation, and `edge` the target position on that side. */
  add(start: number, end: number, edge: number, slot: number): void {
    const { source, target } = this.bitext;
    this.corpus[slot]++;
    this.tables[0][source.words[start] * ORIENTATIONS + slot]++;
    this.tables[1][source.words[end - 1] * ORIENTATIONS + slot]++;
    this.tables[2][target.words[edge] * ORIENTATIONS + slot]++;
  }

  finish(): void {
    const { corpus } = this;
    const total = corpus[0] + corpus[1] + corpus[2];
    corpus.forEach((count, slot) => (corpus[slot] = count / total));
    // The words are not independent, so their evidence is tempered.
    for (const table of this.tables) {
      table.forEach((count, at) => (table[at] = (count / corpus[at % ORIENTATIONS] + CORPUS_WEIGHT) ** TEMPER));
    }
  }

  /** Turns a pair's six counts, from `at`, into probabilities. */
  smooth(counts: Float64Array, at: number, start: number, end: number, first: number, last: number): void {
    const { source, target } = this.bitext;
    const { tables, corpus } = this;
    const seen = counts[at] + counts[at + 1] + counts[at + 2];
    const opening = source.words[start] * ORIENTATIONS;
    const closing = source.words[end - 1] * ORIENTATIONS;
    for (let side = PREVIOUS; side <= NEXT; side += NEXT) {
      const edge = target.words[side === PREVIOUS ? first : last] * ORIENTATIONS;
      let total = 0;
      for (let slot = side; slot < side + NEXT; slot++) {
        total += odds[slot] =
          corpus[slot] * tables[0][opening + slot] * tables[1][closing + slot] * tables[2][edge + slot];
      }
      for (let slot = side; slot < side + NEXT; slot++) {
        counts[at + slot] = (counts[at + slot] + (WORD_WEIGHT * odds[slot]) / total) / (seen + WORD_WEIGHT);
      }
    }
  }
}

const odds = new Float64Array(ORIENTATIONS);
