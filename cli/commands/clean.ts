import { Option } from 'commander';
import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { cleanCorpus } from '../../mt/corpus/clean.js';
import { LENGTH_LIMITS, OPTIONAL_RULES } from '../../mt/corpus/defaults.js';
import { droppedFile } from '../../mt/corpus/filter.js';
import { filterByLength } from '../../mt/corpus/length.js';
import type { LengthOptions } from '../../mt/corpus/options.js';
import { InputError } from '../../mt/errors.js';
import { count, whole } from '../../mt/format.js';
import { lineBatches, LineWriter } from '../../mt/io/lines.js';
import { simplifyToken } from '../../mt/text/simplify.js';
import { corpusCommand, importArguments, printCorpus } from '../corpus.js';
import type { CorpusFlags } from '../corpus.js';
import { languagesOf } from '../language-option.js';
import { scratchFolder } from '../scratch.js';
import { table } from '../print.js';

interface Flags extends CorpusFlags, LengthOptions {
  lowercase?: boolean;
  removePunctuation?: boolean;
  exclude?: string[];
  keep?: string[];
  dropped?: string;
  tokenize?: boolean;
}

export function register(program: Command): void {
  corpusCommand(program, 'clean')
    .description('Drop the faulty pairs of a training corpus, and print the rest as TSV.')
    .option('--exclude <file...>', 'dev and test sets: pairs that share a side with them are dropped')
    .option('--dropped <file>', 'write the dropped pairs here, each with its rule, file and line')
    .option('--max-length <tokens>', 'drop pairs with a longer side', Number, LENGTH_LIMITS.maxLength)
    .option('--ratio <times>', 'drop pairs with one side this many times the other', Number, LENGTH_LIMITS.ratio)
    .addOption(new Option('--keep <rule...>', 'switch rules off').choices(Object.keys(OPTIONAL_RULES)))
    .option('--tokenize', 'print normalised tokens, not the text as it came')
    .option('--lowercase', 'print tokens, in lower case')
    .option('--remove-punctuation', 'print tokens, without punctuation')
    .action(clean);
}

async function clean(files: string[], flags: Flags): Promise<void> {
  const { maxLength, ratio, lowercase = false, removePunctuation = false, keep = [] } = flags;
  if (!Number.isInteger(maxLength) || maxLength < 1)
    throw new InputError('--max-length must be a whole number, 1 or more');
  if (!(ratio >= 1)) throw new InputError('--ratio must be a number, 1 or more');
  const rules = Object.fromEntries(keep.map((rule) => [rule, false]));
  const languages = languagesOf(flags);
  const keepRaw = !(flags.tokenize || lowercase || removePunctuation);
  const train = await importArguments(files, flags);
  const heldOut = flags.exclude ? [(await importArguments(flags.exclude, languages)).folder] : [];
  const [cleaned, filtered] = [scratchFolder(), scratchFolder()];

  const filter = async (): Promise<Record<string, number>> => {
    const first = await cleanCorpus([train.folder], heldOut, languages, { rules }, cleaned);
    const second = await filterByLength(cleaned, languages, { maxLength, ratio, keepRaw }, filtered);
    return { read: first.read, ...first.dropped, ...second.dropped, kept: second.kept };
  };
  // Saved also when every pair is dropped, which is when they are most wanted.
  const { read, kept, ...dropped } = await filter().finally(
    () => flags.dropped && saveDropped([cleaned, filtered], flags.dropped),
  );

  const simplify = (line: string): string =>
    line
      .split(' ')
      .map((token) => simplifyToken(token, { lowercase, removePunctuation }))
      .filter(Boolean)
      .join(' ');
  await printCorpus(filtered, lowercase || removePunctuation ? simplify : undefined);
  const rows = Object.entries(dropped).map(([rule, pairs]) => [rule, whole(pairs)]);
  console.error(table(['rule', 'dropped'], rows));
  const hint = flags.dropped || kept === read ? '' : ' To see the others, add --dropped FILE.';
  console.error(`Kept ${whole(kept)} of ${count(read, 'pair')}.${hint}`);
}

/** Joins the stages' files of dropped pairs, under one header. */
async function saveDropped(folders: string[], path: string): Promise<void> {
  const writer = await LineWriter.open(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`${path}: cannot be written (${code})`);
  });
  for (const [stage, file] of folders
    .map(droppedFile)
    .filter((file) => existsSync(file))
    .entries()) {
    let skip = stage > 0 ? 1 : 0;
    for await (const lines of lineBatches(file)) {
      await writer.write(lines.slice(skip));
      skip = 0;
    }
  }
  await writer.close();
}
