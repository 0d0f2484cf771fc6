import { loadArrays, saveArrays } from '../../io/arrays.js';
import { shared } from '../../io/shared.js';

const VERSION = 1;

/** The context of no words. */
export const EMPTY = -1;

/**
 * A back-off language model as a trie. N-grams are numbered by order and then by their words, so a unigram's number
 * is its word's id. Logarithms are natural.
 */
export interface Ngrams {
  /** Where each order starts; the last entry is the number of n-grams. */
  orders: Int32Array;
  /** By n-gram: its last word, that word's log probability, and the longest n-gram that it ends in, or EMPTY. */
  words: Int32Array;
  scores: Float32Array;
  suffixes: Int32Array;
  /** By n-gram below the highest order: its back-off weight, and where the n-grams that extend it start. */
  backoffs: Float32Array;
  children: Int32Array;
  vocabulary: Uint8Array;
}

export function allocateNgrams(counts: number[]): Omit<Ngrams, 'vocabulary'> {
  const orders = new Int32Array(counts.length + 1);
  counts.forEach((count, n) => (orders[n + 1] = orders[n] + count));
  const [contexts, size] = orders.slice(-2);
  return {
    orders,
    words: shared(Int32Array, size),
    scores: shared(Float32Array, size),
    suffixes: shared(Int32Array, size).fill(EMPTY),
    backoffs: shared(Float32Array, contexts),
    children: shared(Int32Array, contexts + 1),
  };
}

/** The n-gram that extends `context` by `word`, or EMPTY. */
export function findChild(
  { words, children }: Pick<Ngrams, 'words' | 'children'>,
  context: number,
  word: number,
): number {
  for (let low = children[context], high = children[context + 1]; low < high;) {
    const middle = (low + high) >>> 1;
    if (words[middle] === word) return middle;
    if (words[middle] < word) low = middle + 1;
    else high = middle;
  }
  return EMPTY;
}

export function saveNgrams(path: string, ngrams: Ngrams): Promise<void> {
  return saveArrays(path, VERSION, ngrams);
}

export function loadNgrams(path: string): Promise<Ngrams> {
  return loadArrays(path, VERSION);
}
