import { readFileSync } from 'node:fs';
import { packagePath } from '../io/compiled.js';
import { bleuStatistics, computeBleu } from './bleu.js';
import type { Bleu } from './bleu.js';
import { CHARACTER_ORDER, chrfStatistics, computeChrf, WORD_ORDER } from './chrf.js';
import type { ScoringOptions } from './options.js';
import { sumStatistics } from './statistics.js';
import { defaultTokenizer } from './tokenizers/index.js';

/** Scores on the 0-100 scale. Two scores can be compared only if their signatures are the same. */
export interface Scores extends Bleu {
  chrf: number;
  chrfPlusPlus: number;
  /** BLEU's settings, in sacreBLEU's notation. */
  signature: string;
  chrfSignature: string;
  chrfPlusPlusSignature: string;
}

const { name, version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));

/** Scores the text as it is given. `references` holds one array of lines per reference file. */
export function scoreCorpus(hypotheses: string[], references: string[][], options: ScoringOptions = {}): Scores {
  const { tokenize = defaultTokenizer(references), lowercase } = options;
  const { bleu, ...parts } = computeBleu(
    sumStatistics(bleuStatistics(hypotheses, references, { tokenize, lowercase })),
  );
  const sentences = chrfStatistics(hypotheses, references, options);
  const sign = (settings: string): string =>
    `nrefs:${references.length}|case:${lowercase ? 'lc' : 'mixed'}|${settings}|version:${name}-${version}`;
  const signChrf = (wordOrder: number): string => sign(`eff:yes|nc:${CHARACTER_ORDER}|nw:${wordOrder}|space:no`);
  return {
    bleu,
    chrf: computeChrf(sumStatistics(sentences.map(({ chrf }) => chrf))),
    chrfPlusPlus: computeChrf(sumStatistics(sentences.map(({ chrfPlusPlus }) => chrfPlusPlus))),
    ...parts,
    signature: sign(`eff:no|tok:${tokenize}|smooth:exp`),
    chrfSignature: signChrf(0),
    chrfPlusPlusSignature: signChrf(WORD_ORDER),
  };
}
