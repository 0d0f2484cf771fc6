import type { Languages } from '../corpus/pair.js';
import type { CorpusStats } from '../corpus/stats.js';
import { whole } from '../format.js';

/** A header, and a row for each side of each set. */
export function corpusTable(stats: CorpusStats, languages: Languages): [header: string[], rows: string[][]] {
  const rows = [['train', stats.train] as const, ...Object.entries(stats.test)].flatMap(([name, set]) =>
    (['source', 'target'] as const).map((side) => {
      const { tokens, vocabulary, meanLength, lengthDeviation, unknownRate } = set[side];
      const counts = [set.pairs, tokens, vocabulary].map(whole);
      const unknown = unknownRate === undefined ? '' : `${(100 * unknownRate).toFixed(2)}%`;
      return [name, languages[side], ...counts, meanLength.toFixed(1), lengthDeviation.toFixed(1), unknown];
    }),
  );
  return [['Corpus', 'Side', 'Pairs', 'Tokens', 'Vocabulary', 'Mean length', 'Deviation', 'Unknown'], rows];
}
