// Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998), with no pruning.
import type { Progress } from '../../progress.js';
import { estimateDiscounts, FIXED_DISCOUNTS } from '../discounts.js';
import { ngramLevels } from '../ngram-levels.js';
import { bucketStarts } from '../text.js';
import type { Text } from '../text.js';
import { BEGIN } from '../vocabulary.js';
import type { Vocabulary } from '../vocabulary.js';
import { allocateNgrams } from './ngrams.js';
import type { Ngrams } from './ngrams.js';

/** The n-grams of one order. A suffix is a number within the order below, and `runs` has the start of each context. */
interface Order {
  words: Int32Array;
  suffixes: Int32Array;
  counts: Int32Array;
  runs: Int32Array;
}

export interface Estimate {
  ngrams: Ngrams;
  /** The orders whose discounts the text could not give. */
  fixedDiscounts: number[];
}

export function estimateKneserNey(text: Text, vocabulary: Vocabulary, order: number, progress?: Progress): Estimate {
  const counted = countNgrams(text, order, progress);
  const ngrams = { ...allocateNgrams(counted.map(({ words }) => words.length)), vocabulary: vocabulary.toBytes() };
  const fixedDiscounts: number[] = [];
  counted.forEach(({ words, suffixes, counts, runs }, n) => {
    const [below, first] = [ngrams.orders[n - 1], ngrams.orders[n]];
    const seen = new Float64Array(5);
    for (let i = 0; i < counts.length; i++) if (counts[i] < seen.length) seen[counts[i]]++;
    const discounts = estimateDiscounts(seen);
    if (discounts === FIXED_DISCOUNTS) fixedDiscounts.push(n + 1);
    ngrams.words.set(words, first);
    for (let context = 0; context + 1 < runs.length; context++) {
      let [total, taken] = [0, 0];
      for (let i = runs[context]; i < runs[context + 1]; i++) {
        total += counts[i];
        taken += discounts[Math.min(counts[i], 3)];
      }
      for (let i = runs[context]; i < runs[context + 1]; i++) {
        // Unigrams share what is taken evenly, the unknown word included.
        const lower =
          n === 0 ? 1 / (words.length - 1) : ngrams.scores[(ngrams.suffixes[first + i] = below + suffixes[i])];
        ngrams.scores[first + i] = (counts[i] - discounts[Math.min(counts[i], 3)] + taken * lower) / total;
      }
      if (n === 0) continue;
      ngrams.backoffs[below + context] = total > 0 ? Math.log(taken / total) : 0;
      ngrams.children[below + context] = first + runs[context];
    }
  });
  ngrams.children[ngrams.backoffs.length] = ngrams.words.length;
  ngrams.scores[BEGIN] = 1;
  for (let i = 0; i < ngrams.scores.length; i++) ngrams.scores[i] = Math.log(ngrams.scores[i]);
  return { ngrams, fixedDiscounts };
}

/** Below the highest order, an n-gram counts the different words seen before it, unless it begins a sentence. */
function countNgrams(text: Text, highest: number, progress?: Progress): Order[] {
  const orders: Order[] = [];
  let shorter = text.words;
  for (const { length, ids, positions, starts } of ngramLevels(text, highest)) {
    const size = starts.length - 1;
    const [words, suffixes, counts, contexts] = [0, 0, 0, 0].map(() => new Int32Array(size));
    const lower = orders.at(-1);
    for (let id = 0; id < size; id++) {
      const p = positions[starts[id]];
      if (length === highest || (lower && text.words[p] === BEGIN)) counts[id] = starts[id + 1] - starts[id];
      words[id] = lower ? text.words[p + length - 1] : id;
      if (!lower) continue;
      contexts[id] = shorter[p];
      lower.counts[(suffixes[id] = shorter[p + 1])]++;
    }
    if (!lower) counts[BEGIN] = 0;
    orders.push({ words, suffixes, counts, runs: bucketStarts(contexts, lower?.words.length ?? 1) });
    shorter = ids;
    progress?.(length, highest);
  }
  return orders;
}
