import { NgramCounts, ngramTotal, wordIds } from './ngrams.js';
import type { ScoringOptions } from './options.js';
import { segments, sumStatistics } from './statistics.js';
import type { Statistics } from './statistics.js';
import { defaultTokenizer, TOKENIZERS } from './tokenizers/index.js';

const ORDERS = [1, 2, 3, 4];

/** BLEU (Papineni et al., 2002) and its parts. The score and the precisions are on the 0-100 scale. */
export interface Bleu {
  bleu: number;
  precisions: number[];
  brevityPenalty: number;
  hypothesisLength: number;
  referenceLength: number;
}

export function corpusBleu(hypotheses: string[], references: string[][], options: ScoringOptions = {}): number {
  return computeBleu(sumStatistics(bleuStatistics(hypotheses, references, options))).bleu;
}

/** For each sentence: the closest reference's length, then its n-grams of each order, then their matches. */
export function bleuStatistics(hypotheses: string[], references: string[][], options: ScoringOptions): Statistics[] {
  const tokenize = TOKENIZERS[options.tokenize ?? defaultTokenizer(references)];
  const counts = new NgramCounts(ORDERS.length);
  return segments(hypotheses, references, options.lowercase).map((segment) => {
    const [hypothesis, ...candidates] = wordIds(segment.map(tokenize));
    const lengths = candidates.map((reference) => reference.length);
    counts.load(hypothesis);
    return [
      closestLength(hypothesis.length, lengths),
      ...ORDERS.map((n) => ngramTotal(hypothesis, n)),
      ...counts.clippedMatches(candidates),
    ];
  });
}

/** Of two lengths that are equally close, the shorter wins. */
function closestLength(length: number, lengths: number[]): number {
  return lengths.toSorted((a, b) => Math.abs(a - length) - Math.abs(b - length) || a - b)[0];
}

export function computeBleu([referenceLength, ...counts]: Statistics): Bleu {
  const totals = counts.slice(0, ORDERS.length);
  const matches = counts.slice(ORDERS.length);
  const hypothesisLength = totals[0];
  // NIST's smoothing: the first order without a match gets half of one, the next a quarter, and so on.
  let credit = 1;
  const precisions = totals.map((total, i) =>
    total === 0 || matches[0] === 0 ? 0 : (100 * (matches[i] || (credit /= 2))) / total,
  );
  const brevityPenalty = hypothesisLength < referenceLength ? Math.exp(1 - referenceLength / hypothesisLength) : 1;
  const geometricMean = precisions.reduce((product, precision) => product * precision) ** (1 / ORDERS.length);
  return { bleu: brevityPenalty * geometricMean, precisions, brevityPenalty, hypothesisLength, referenceLength };
}
