import type { Command } from 'commander';
import { pipeline } from 'node:stream/promises';
import { sourceFile, targetFile } from '../../mt/corpus/folder.js';
import { tokenizeCorpus } from '../../mt/corpus/tokenize.js';
import { alignFiles } from '../../mt/phrase/align/align.js';
import { pharaohText } from '../../mt/phrase/align/pharaoh.js';
import { corpusCommand, importArguments, languagesOf, scratchFolder } from '../corpus.js';
import type { CorpusFlags } from '../corpus.js';

export function register(program: Command): void {
  corpusCommand(program, 'align')
    .description(
      "Link the words of each pair, and print the links in Pharaoh format: the source's word, then the target's.",
    )
    .option('--tokenized', 'take the words as spaces divide them, and not as `tokenize` does')
    .action(async (files: string[], flags: CorpusFlags & { tokenized?: boolean }) => {
      const { folder: raw } = await importArguments(files, flags);
      const folder = flags.tokenized ? raw : scratchFolder();
      if (!flags.tokenized) await tokenizeCorpus(raw, languagesOf(flags), folder);
      const alignments = await alignFiles([sourceFile(folder), targetFile(folder)]);
      await pipeline(pharaohText(alignments), process.stdout, { end: false });
    });
}
