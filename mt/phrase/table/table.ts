import { Fingerprint } from '../../corpus/fingerprint.js';
import { loadArrays, saveArrays } from '../../io/arrays.js';

const VERSION = 1;

/**
 * A phrase table with its reordering model, in 16 bytes a pair. The pairs of one source phrase are side by side, and
 * a target phrase is a place in the target side of the corpus.
 */
export interface PhraseTable {
  /** An open-addressed table of source phrases: 32 bits of a fingerprint, then the first pair's number plus one. */
  index: Int32Array;
  /** By pair: where its target phrase starts in `targetText`, and its record. */
  positions: Int32Array;
  records: Uint8Array;
  targetText: Int32Array;
  sourceVocabulary: Uint8Array;
  targetVocabulary: Uint8Array;
  /** Holds the most words that a phrase has. */
  longest: Uint8Array;
}

/** A record's bytes: the target's length, the count up to 255, four translation scores, six orientation scores. */
export const [LENGTH, COUNT, SCORES, ORIENTATION_SCORES, RECORD] = [0, 1, 2, 6, 12];
/** Added to the length of a source phrase's last pair. */
export const LAST = 0x80;
/** A score is a natural logarithm, stored as a whole number of these steps. */
export const [SCORE_STEP, ORIENTATION_STEP] = [-1 / 8, -1 / 32];

/** Stored tables depend on this function's values. */
export function phrasePrint(words: ArrayLike<number>, start: number, end: number): number {
  const print = new Fingerprint();
  for (let p = start; p < end; p++) print.add(words[p]);
  return print.value;
}

/** The slot that holds a fingerprint, or the free one where it belongs. */
export function slotOf(index: Int32Array, print: number): number {
  const slots = index.length >> 1;
  let slot = Math.floor((print / 2 ** 53) * slots);
  while (index[2 * slot + 1] !== 0 && index[2 * slot] !== (print | 0)) slot = slot + 1 === slots ? 0 : slot + 1;
  return 2 * slot;
}

/** The first pair of a source phrase, or -1. */
export function firstPair({ index }: PhraseTable, words: ArrayLike<number>, start: number, end: number): number {
  return index[slotOf(index, phrasePrint(words, start, end)) + 1] - 1;
}

export function saveTable(path: string, table: PhraseTable): Promise<void> {
  return saveArrays(path, VERSION, table);
}

export function loadTable(path: string): Promise<PhraseTable> {
  return loadArrays(path, VERSION);
}
