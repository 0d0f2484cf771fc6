import { NgramCounts, ngramTotal, wordIds } from './ngrams.js';
import type { Symbols } from './ngrams.js';
import type { ScoringOptions } from './options.js';
import { segments } from './statistics.js';
import type { Statistics } from './statistics.js';
import { splitWords } from './tokenizers/none.js';

export const CHARACTER_ORDER = 6;
/** The word n-grams that chrF++ adds. */
export const WORD_ORDER = 2;
/** Recall counts this many times as much as precision. */
const BETA = 2;

const ASCII_PUNCTUATION = new Set('!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~');

/** For each order of n-gram: how many the hypothesis has, how many the reference has, and how many match. */
export interface ChrfStatistics {
  chrf: Statistics;
  chrfPlusPlus: Statistics;
}

/** The statistics of chrF (Popović, 2015) and chrF++ (2017). Each takes the reference that suits a sentence best. */
export function chrfStatistics(
  hypotheses: string[],
  references: string[][],
  options: ScoringOptions,
): ChrfStatistics[] {
  const characterCounts = new NgramCounts(CHARACTER_ORDER);
  const wordCounts = new NgramCounts(WORD_ORDER);
  return segments(hypotheses, references, options.lowercase).map((segment) => {
    const sentences = segment.map(splitWords);
    const byCharacter = compare(characterCounts, sentences.map(codePoints));
    const byWord = compare(wordCounts, wordIds(sentences.map(splitPunctuation)));
    return { chrf: best(byCharacter), chrfPlusPlus: best(byCharacter.map((counts, r) => counts.concat(byWord[r]))) };
  });
}

/** The F-score, 0-100, of precision and recall averaged over the orders that both sides have. */
export function computeChrf(statistics: Statistics): number {
  let precision = 0;
  let recall = 0;
  let orders = 0;
  for (let i = 0; i < statistics.length; i += 3) {
    if (statistics[i] === 0 || statistics[i + 1] === 0) continue;
    precision += statistics[i + 2] / statistics[i];
    recall += statistics[i + 2] / statistics[i + 1];
    orders++;
  }
  if (precision === 0) return 0;
  precision /= orders;
  recall /= orders;
  return 100 * (((1 + BETA ** 2) * precision * recall) / (BETA ** 2 * precision + recall));
}

/** The hypothesis's statistics against each reference in turn. */
function compare(counts: NgramCounts, [hypothesis, ...references]: Symbols[]): Statistics[] {
  counts.load(hypothesis);
  return references.map((reference) => {
    const statistics: Statistics = [];
    counts.clippedMatches([reference]).forEach((matches, i) => {
      const wanted = ngramTotal(reference, i + 1);
      // An order that the reference is too short for costs the hypothesis nothing.
      statistics.push(wanted === 0 ? 0 : ngramTotal(hypothesis, i + 1), wanted, matches);
    });
    return statistics;
  });
}

function best(candidates: Statistics[]): Statistics {
  return candidates.reduce((leader, next) => (computeChrf(next) > computeChrf(leader) ? next : leader));
}

function codePoints(words: string[]): Symbols {
  const points: number[] = [];
  for (const word of words) {
    for (let i = 0; i < word.length; i++) {
      const point = word.codePointAt(i) as number;
      points.push(point);
      if (point > 0xffff) i++;
    }
  }
  return points;
}

/** chrF++ splits one mark off a word: its last character, or else its first. */
function splitPunctuation(words: string[]): string[] {
  const tokens: string[] = [];
  for (const word of words) {
    const last = word.length - 1;
    if (last > 0 && ASCII_PUNCTUATION.has(word[last])) tokens.push(word.slice(0, last), word[last]);
    else if (last > 0 && ASCII_PUNCTUATION.has(word[0])) tokens.push(word[0], word.slice(1));
    else tokens.push(word);
  }
  return tokens;
}
