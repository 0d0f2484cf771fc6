import type { Command } from 'commander';
import { CORPORA, TREEBANKS } from '../../mt/corpus/catalogue.js';
import { count } from '../../mt/format.js';
import { corpusCommand, importArguments, printCorpus } from '../corpus.js';
import type { CorpusFlags } from '../corpus.js';

export function register(program: Command): void {
  corpusCommand(program, 'import')
    .summary('Print a corpus in any format as TSV.')
    .description(
      'Print a corpus as TSV: source, target, and any further references. Reads line-aligned files, TSV, CSV, ' +
        'JSON Lines, TMX, SGM and Parquet; plain, gzipped, or in zip and tar archives.',
    )
    .option('--monolingual', 'read and print the target language only')
    .option('--list', 'list the catalogue, with licences and citations')
    .action(async (files: string[], flags: CorpusFlags & { list?: boolean }) => {
      if (flags.list) return printCatalogue();
      const { folder, pairs, references } = await importArguments(files, flags);
      await printCorpus(folder);
      const each = references > 1 ? `, with ${references} references each` : '';
      console.error(`Imported ${count(pairs, flags.monolingual ? 'line' : 'pair')}${each}.`);
    });
}

function printCatalogue(): void {
  for (const [title, entries] of Object.entries({ Corpora: CORPORA, 'Treebanks, for recipes': TREEBANKS })) {
    console.log(`${title}:`);
    for (const [name, { licence, citation }] of Object.entries(entries)) {
      console.log(`  ${name.padEnd(18)}${citation}. Licence: ${licence}.`);
    }
  }
}
