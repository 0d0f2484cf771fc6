import type { Command } from 'commander';
import { corpusStats } from '../../mt/corpus/stats.js';
import { tokenizeCorpus } from '../../mt/corpus/tokenize.js';
import { corpusTable } from '../../mt/report/corpus-table.js';
import { corpusCommand, importArguments } from '../corpus.js';
import type { CorpusFlags } from '../corpus.js';
import { languagesOf } from '../language-option.js';
import { scratchFolder } from '../scratch.js';
import { table } from '../print.js';

interface Flags extends CorpusFlags {
  test?: string[];
  json?: boolean;
}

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
      console.log(table(...corpusTable(stats, languages)));
    });
}
