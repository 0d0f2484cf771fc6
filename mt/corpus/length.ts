import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Progress } from '../progress.js';
import { filterCorpus } from './filter.js';
import type { Filter, FilterReport } from './filter.js';
import { corpusSize, readCorpus, sourceFile, targetFile } from './folder.js';
import type { LengthOptions } from './options.js';
import type { Languages } from './pair.js';
import { LENGTH_RULES } from './rules.js';
import { tokenizeCorpus } from './tokenize.js';

/** Writes the pairs that are neither too long nor too unequal in tokens: tokenised, unless `keepRaw` is set. */
export async function filterByLength(
  folder: string,
  languages: Languages,
  options: LengthOptions & { keepRaw?: boolean },
  outFolder: string,
  progress?: Progress,
): Promise<FilterReport> {
  const { pairs } = corpusSize(folder);
  // Tokenising counts as the first half of the pairs, and filtering as the second.
  const report = (done: number): void => progress?.(Math.floor(done / 2), pairs);
  const tokenised = join(outFolder, 'tokenised');
  try {
    await tokenizeCorpus(folder, languages, tokenised, (share) => report(share * pairs));
    const paths = (options.keepRaw ? [folder, tokenised] : [tokenised]).flatMap((each) => [
      sourceFile(each),
      targetFile(each),
    ]);
    return await filterCorpus(readCorpus(folder, paths), lengthFilter(options), outFolder, (done) =>
      report(pairs + done),
    );
  } finally {
    await rm(tokenised, { recursive: true, force: true });
  }
}

function lengthFilter(limits: LengthOptions): Filter {
  const rules = Object.keys(LENGTH_RULES);
  return {
    rules,
    judge({ texts }) {
      const [source, target] = texts.slice(-2).map(countTokens);
      const [shorter, longer] = [Math.min(source, target), Math.max(source, target)];
      return rules.find((rule) => LENGTH_RULES[rule].breaks(shorter, longer, limits));
    },
  };
}

function countTokens(line: string): number {
  let count = line === '' ? 0 : 1;
  for (let i = 0; i < line.length; i++) if (line.charCodeAt(i) === 0x20) count++;
  return count;
}
