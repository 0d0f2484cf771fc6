import type { Command } from 'commander';
import { corpusStats } from '../../mt/corpus/stats.js';
import { tokenizeCorpus } from '../../mt/corpus/tokenize.js';
import type { SetStats } from '../../mt/corpus/stats.js';
import { whole } from '../../mt/report/format.js';
import { corpusCommand, importArguments, languagesOf, scratchFolder } from '../corpus.js';
import type { CorpusFlags } from '../corpus.js';
import { table } from '../print.js';

interface Flags extends CorpusFlags {
  test?: string[];
  json?: boolean;
}

const HEADER = ['corpus', 'side', 'pairs', 'tokens', 'vocabulary', 'mean length', 'deviation', 'unknown'];

export function register(program: Command): void {
  corpusCommand(program, 'stats')
    .description("Count a corpus's pairs, tokens and vocabulary, and measure its sentence lengths.")
    .option('--test <file...>', 'a test set, to be measured too, with the share of its tokens that the corpus lacks')
    .option('--json', 'print the figures as JSON')
    .action(async (files: string[], flags: Flags) => {
      const languages = languagesOf(flags);
      const { folder } = await importArguments(files, flags);
      const tests: Record<string, string> = flags.test
        ? { test: (await importArguments(flags.test, languages)).folder }
        : {};
      const tokenised = scratchFolder();
      await tokenizeCorpus(folder, languages, tokenised);
      const stats = await corpusStats(tokenised, tests, languages);
      if (flags.json) return console.log(JSON.stringify(stats, null, 2));
      const rows = Object.entries<SetStats>({ train: stats.train, ...stats.test }).flatMap(([name, set]) =>
        (['source', 'target'] as const).map((side) => {
          const { tokens, vocabulary, meanLength, lengthDeviation, unknownRate } = set[side];
          const counts = [set.pairs, tokens, vocabulary].map(whole);
          const unknown = unknownRate === undefined ? '' : `${(100 * unknownRate).toFixed(2)}%`;
          return [name, languages[side], ...counts, meanLength.toFixed(1), lengthDeviation.toFixed(1), unknown];
        }),
      );
      console.log(table(HEADER, rows));
    });
}
