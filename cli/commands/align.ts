import type { Command } from 'commander';
import { pipeline } from 'node:stream/promises';
import { readCorpus, sourceFile, targetFile } from '../../mt/corpus/folder.js';
import { tokenizeCorpus } from '../../mt/corpus/tokenize.js';
import { InputError } from '../../mt/errors.js';
import { alignFiles, TooLongError } from '../../mt/phrase/align/align.js';
import { pharaohText } from '../../mt/text/pharaoh.js';
import { corpusCommand, importArguments } from '../corpus.js';
import type { CorpusFlags } from '../corpus.js';
import { languagesOf } from '../language-option.js';
import { scratchFolder } from '../scratch.js';

/** The same error, at the file and line that the pair came from. */
async function located(error: TooLongError, folder: string): Promise<Error> {
  let index = error.pair;
  for await (const pairs of readCorpus(folder)) {
    if (index < pairs.length) return InputError.at(pairs[index].file, pairs[index].line, error.reason);
    index -= pairs.length;
  }
  return error;
}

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
      const alignments = await alignFiles([sourceFile(folder), targetFile(folder)]).catch(async (error) => {
        throw error instanceof TooLongError ? await located(error, raw) : error;
      });
      await pipeline(pharaohText(alignments), process.stdout, { end: false });
    });
}
