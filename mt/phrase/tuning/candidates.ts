import { loadArrays, saveArrays } from '../../io/arrays.js';
import { sentenceBleuStatistics } from '../../metrics/bleu.js';
import type { Decoder } from '../decoder/decoder.js';
import type { Source } from '../decoder/tables.js';
import { FEATURES } from '../features.js';

const VERSION = 1;
const LIST_SIZE = 50;

/** A candidate's row is its features, and then its BLEU statistics. */
export const STATISTICS = 9;
export const ROW = FEATURES + STATISTICS;

/** For each dev sentence, translations to choose from, the decoder's best first. */
export interface CandidateLists {
  sizes: Int32Array;
  rows: Float32Array;
}

/** The references, and the source words for when they are copied, are in the ids that BLEU is counted in. */
export interface DevSentence {
  source: Source;
  copiedAs: number[][];
  references: number[][];
}

/** `scoredAs` has the id in which each target word of the phrase table is counted. */
export function listCandidates(decoder: Decoder, sentences: DevSentence[], scoredAs: Int32Array): CandidateLists {
  const rows = new Float32Array(sentences.length * LIST_SIZE * ROW);
  let at = 0;
  const sizes = Int32Array.from(sentences, ({ source, copiedAs, references }) => {
    const translations = decoder.translate(source, LIST_SIZE);
    for (const { steps, words } of translations) {
      const scored: number[] = [];
      for (const word of words) {
        if (word >= 0) scored.push(scoredAs[word]);
        else for (const copied of copiedAs[-1 - word]) scored.push(copied);
      }
      rows.set(decoder.features(source, steps), at);
      rows.set(sentenceBleuStatistics(scored, references), at + FEATURES);
      at += ROW;
    }
    return translations.length;
  });
  return { sizes, rows: rows.slice(0, at) };
}

export function joinRows(parts: Float32Array[]): Float32Array {
  const rows = new Float32Array(parts.reduce((total, { length }) => total + length, 0));
  let at = 0;
  for (const part of parts) {
    rows.set(part, at);
    at += part.length;
  }
  return rows;
}

export function joinLists(parts: CandidateLists[]): CandidateLists {
  return {
    sizes: Int32Array.from(parts.flatMap(({ sizes }) => [...sizes])),
    rows: joinRows(parts.map(({ rows }) => rows)),
  };
}

/** Each sentence's rows. */
export function bySentence({ sizes, rows }: CandidateLists): Float32Array[] {
  let at = 0;
  return Array.from(sizes, (size) => rows.subarray(at, (at += size * ROW)));
}

export function saveLists(path: string, lists: CandidateLists): Promise<void> {
  return saveArrays(path, VERSION, lists);
}

export function loadLists(path: string): Promise<CandidateLists> {
  return loadArrays(path, VERSION);
}
