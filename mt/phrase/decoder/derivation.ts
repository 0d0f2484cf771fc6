import { ADJACENCY, DISTANCE, FEATURES, LANGUAGE_MODEL, ORIENTATION, PRECEDENCE } from '../features.js';
import type { LanguageModel } from '../lm/language-model.js';
import { DISCONTINUOUS, MONOTONE, NEXT, PREVIOUS } from '../orientation.js';
import { leadingOnes, orientationToNext, orientationToPrevious, spanBits, sumOverSkipped } from './coverage.js';
import { addPairFeatures, orientationScore, VERBATIM } from './options.js';
import { targetWords } from './tables.js';
import type { Source, Tables } from './tables.js';

/** One step of a translation: the source words from `start` up to `end`, and their pair in the table or VERBATIM. */
export interface Step {
  start: number;
  end: number;
  pair: number;
}

/** The words of a translation, as ids in the phrase table. A copied word is -1 minus its place in the source. */
export function outputOf({ table }: Tables, steps: Step[]): number[] {
  const words: number[] = [];
  for (const { start, pair } of steps) {
    if (pair === VERBATIM) words.push(-1 - start);
    else for (const word of targetWords(table, pair)) words.push(word);
  }
  return words;
}

/** The search keeps only weighted sums; tuning needs their parts. */
export function featuresOf(tables: Tables, model: LanguageModel, source: Source, steps: Step[]): Float64Array {
  const features = new Float64Array(FEATURES);
  const orient = (pair: number, slot: number): unknown =>
    (features[ORIENTATION + slot] += orientationScore(tables, pair, slot));
  const [{ order }, { length }] = [source, source.words];
  let [gap, mask] = [0, 0];
  let last: Step | undefined;
  for (const step of steps) {
    const { start, end, pair } = step;
    addPairFeatures(tables, pair, features);
    features[DISTANCE] += Math.abs(start - (last?.end ?? 0));
    orient(pair, PREVIOUS + orientationToPrevious(gap, mask, last?.end ?? 0, start, end));
    if (last) orient(last.pair, NEXT + orientationToNext(gap, mask, last.start, last.end, start, end));
    if (order) {
      features[ADJACENCY] += order.adjacency[(last?.end ?? 0) * length + start];
      for (let word = start; word < end; word++) {
        features[PRECEDENCE] += sumOverSkipped(order.precedence, word * length, gap, mask, start);
      }
    }
    mask |= spanBits(gap, start, end);
    gap += leadingOnes(mask);
    mask >>>= leadingOnes(mask);
    last = step;
  }
  // The end of the sentence is a neighbour too.
  features[DISTANCE] += gap - (last?.end ?? 0);
  if (last) orient(last.pair, NEXT + (last.end === gap ? MONOTONE : DISCONTINUOUS));
  const words = outputOf(tables, steps).map((word) => (word < 0 ? source.copies[-1 - word] : tables.modelWords[word]));
  features[LANGUAGE_MODEL] = model.sentence(words);
  return features;
}
