import { NgramCounts, ngramTotal } from './ngrams.js';
import type { Symbols } from './ngrams.js';
import type { ScoringOptions } from './options.js';
import { batches, referencesOf } from './statistics.js';
import type { Statistics } from './statistics.js';
import { plainScanner } from './tokenizers/none.js';
import type { Words } from './tokenizers/scanner.js';
import { codePoints, wordIds } from './symbols.js';

export const CHARACTER_ORDER = 6;
/** The word n-grams that chrF++ adds. */
export const WORD_ORDER = 2;
/** Recall counts this many times as much as precision. */
const BETA = 2;

/** ASCII's punctuation, by UTF-16 unit. */
const IS_MARK = new Uint8Array(0x10000);
for (const mark of '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~') IS_MARK[mark.charCodeAt(0)] = 1;

/** For each order of n-gram: how many the hypothesis has, how many the reference has, and how many match. */
export interface ChrfStatistics {
  chrf: Statistics;
  chrfPlusPlus: Statistics;
}

/**
 * The statistics of chrF (Popović, 2015) and chrF++ (2017). Each takes the reference that suits a sentence best.
 * With a word order of 0, which saves time, the two are the same.
 */
export function chrfStatistics(
  hypotheses: string[],
  references: string[][],
  options: ScoringOptions,
  wordOrder = WORD_ORDER,
): ChrfStatistics[] {
  const characterCounts = new NgramCounts(CHARACTER_ORDER);
  const wordCounts = new NgramCounts(wordOrder);
  const statistics: ChrfStatistics[] = [];
  for (const { lines, size } of batches(hypotheses, references, options.lowercase)) {
    const words = plainScanner.split(lines);
    const characters = codePoints(words);
    const ids = wordOrder > 0 ? wordIds(splitPunctuation(words)) : undefined;
    for (let s = 0; s < size; s++) {
      const byCharacter = compare(characterCounts, characters[s], referencesOf(characters, s, size));
      const byWord = ids && compare(wordCounts, ids[s], referencesOf(ids, s, size));
      const byBoth = byWord ? byCharacter.map((counts, r) => counts.concat(byWord[r])) : byCharacter;
      statistics.push({ chrf: best(byCharacter), chrfPlusPlus: best(byBoth) });
    }
  }
  return statistics;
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
function compare(counts: NgramCounts, hypothesis: Symbols, references: Symbols[]): Statistics[] {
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

/** chrF++ splits one mark off a word: its last character, or else its first. */
function splitPunctuation({ text, bounds, lineEnds }: Words): Words {
  const tokens = { text, bounds: new Int32Array(2 * text.length), lineEnds: new Int32Array(lineEnds.length) };
  for (let l = 0, b = 0, used = 0; l < lineEnds.length; tokens.lineEnds[l++] = used) {
    for (; b < lineEnds[l]; b += 2) {
      const start = bounds[b];
      const end = bounds[b + 1];
      const cut = IS_MARK[text[end - 1]] ? end - 1 : start + IS_MARK[text[start]];
      tokens.bounds[used++] = start;
      if (cut > start) tokens.bounds[used++] = tokens.bounds[used++] = cut;
      tokens.bounds[used++] = end;
    }
  }
  return tokens;
}
