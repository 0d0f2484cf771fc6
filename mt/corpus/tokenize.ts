import type { Progress } from '../progress.js';
import { tokenizeFile } from '../text/tokenize-file.js';
import { copyOrigins, sourceFile, targetFile } from './folder.js';
import type { Languages } from './pair.js';

/** Writes a corpus again with its source and first reference tokenised. Progress is a fraction of 1. */
export async function tokenizeCorpus(
  folder: string,
  languages: Languages,
  outFolder: string,
  progress?: Progress,
): Promise<void> {
  await copyOrigins(folder, outFolder);
  const half =
    (index: number): Progress =>
    (done, total = Infinity) =>
      progress?.((index + done / total) / 2, 1);
  await tokenizeFile(sourceFile(folder), sourceFile(outFolder), { lang: languages.source }, half(0));
  await tokenizeFile(targetFile(folder), targetFile(outFolder), { lang: languages.target }, half(1));
}
