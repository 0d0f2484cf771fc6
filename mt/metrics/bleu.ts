import { NgramCounts, ngramTotal } from './ngrams.js';
import type { Symbols } from './ngrams.js';
import type { ScoringOptions } from './options.js';
import { batches, referencesOf, sumStatistics } from './statistics.js';
import type { Statistics } from './statistics.js';
import { defaultTokenizer, SCANNERS } from './tokenizers/index.js';
import { wordIds } from './symbols.js';

const ORDER = 4;

const ngrams = new NgramCounts(ORDER);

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

export function bleuStatistics(hypotheses: string[], references: string[][], options: ScoringOptions): Statistics[] {
  const scanner = SCANNERS[options.tokenize ?? defaultTokenizer(references)];
  const statistics: Statistics[] = [];
  for (const { lines, size } of batches(hypotheses, references, options.lowercase)) {
    const ids = wordIds(scanner.split(lines));
    for (let s = 0; s < size; s++) statistics.push(sentenceBleuStatistics(ids[s], referencesOf(ids, s, size)));
  }
  return statistics;
}

/** The closest reference's length, then the hypothesis's n-grams of each order, then their matches. */
export function sentenceBleuStatistics(hypothesis: Symbols, references: Symbols[]): Statistics {
  ngrams.load(hypothesis);
  const matches = ngrams.clippedMatches(references);
  const statistics = new Array<number>(1 + 2 * ORDER);
  statistics[0] = closestLength(hypothesis.length, references);
  for (let n = 1; n <= ORDER; n++) {
    statistics[n] = ngramTotal(hypothesis, n);
    statistics[ORDER + n] = matches[n - 1];
  }
  return statistics;
}

/** Of two lengths that are equally close, the shorter wins. */
function closestLength(wanted: number, references: Symbols[]): number {
  let closest = references[0].length;
  for (let r = 1; r < references.length; r++) {
    const { length } = references[r];
    if ((Math.abs(length - wanted) - Math.abs(closest - wanted) || length - closest) < 0) closest = length;
  }
  return closest;
}

export function computeBleu(statistics: Statistics): Bleu {
  return bleuOfOrder(statistics, ORDER);
}

/** One sentence's BLEU leaves out the orders that it is too short for, as sacreBLEU's `eff:yes` does. */
export function computeSentenceBleu(statistics: Statistics): number {
  return bleuOfOrder(statistics, Math.max(1, Math.min(statistics[1], ORDER))).bleu;
}

function bleuOfOrder(statistics: Statistics, order: number): Bleu {
  const referenceLength = statistics[0];
  const hypothesisLength = statistics[1];
  const precisions: number[] = [];
  let product = 1;
  // NIST's smoothing: the first order without a match gets half of one, the next a quarter, and so on.
  for (let n = 1, credit = 1; n <= order; n++) {
    const hopeless = statistics[n] === 0 || statistics[ORDER + 1] === 0;
    const precision = hopeless ? 0 : (100 * (statistics[ORDER + n] || (credit /= 2))) / statistics[n];
    precisions.push(precision);
    product *= precision;
  }
  const brevityPenalty = hypothesisLength < referenceLength ? Math.exp(1 - referenceLength / hypothesisLength) : 1;
  const geometricMean = product ** (1 / order);
  return { bleu: brevityPenalty * geometricMean, precisions, brevityPenalty, hypothesisLength, referenceLength };
}
