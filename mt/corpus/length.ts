import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Progress } from '../progress.js';
import { tokenizeFile } from '../text/tokenize-file.js';
import { filterCorpus } from './filter.js';
import type { Filter, FilterReport } from './filter.js';
import { corpusSize, readCorpus, sourceFile, targetFile } from './folder.js';
import type { LengthOptions } from './options.js';
import type { Languages } from './pair.js';

/** Added to both lengths before they are compared, since one word often takes four to translate. */
const RATIO_SLACK = 2;

/** Tokenises a corpus and writes, still tokenised, the pairs that are neither too long nor too unequal. */
export async function filterByLength(
  folder: string,
  languages: Languages,
  options: LengthOptions,
  outFolder: string,
  progress?: Progress,
): Promise<FilterReport> {
  const { pairs } = corpusSize(folder);
  // Three passes, shown as one count of pairs.
  const pass =
    (index: number): Progress =>
    (done, total = pairs) =>
      progress?.(Math.floor(((index + Math.min(done / total, 1)) / 3) * pairs), pairs);
  const tokenised = [join(outFolder, 'source.tokens'), join(outFolder, 'target.tokens')];
  await mkdir(outFolder, { recursive: true });
  try {
    await tokenizeFile(sourceFile(folder), tokenised[0], { lang: languages.source }, pass(0));
    await tokenizeFile(targetFile(folder), tokenised[1], { lang: languages.target }, pass(1));
    return await filterCorpus(readCorpus(folder, tokenised), lengthFilter(options), outFolder, pass(2));
  } finally {
    await Promise.all(tokenised.map((path) => rm(path, { force: true })));
  }
}

function lengthFilter({ maxLength, ratio }: LengthOptions): Filter {
  return {
    rules: ['maxLength', 'ratio'],
    judge({ texts }) {
      const [source, target] = [countTokens(texts[0]), countTokens(texts[1])];
      const [shorter, longer] = [Math.min(source, target), Math.max(source, target)];
      if (longer > maxLength) return 'maxLength';
      return shorter === 0 || longer + RATIO_SLACK > ratio * (shorter + RATIO_SLACK) ? 'ratio' : undefined;
    },
  };
}

function countTokens(line: string): number {
  let count = line === '' ? 0 : 1;
  for (let i = 0; i < line.length; i++) if (line.charCodeAt(i) === 0x20) count++;
  return count;
}
