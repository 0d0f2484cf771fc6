import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { count } from '../../mt/format.js';
import { FILES } from '../../mt/model/files.js';
import { buildLanguageModel } from '../../mt/phrase/lm/build.js';
import type { TargetText } from '../../mt/phrase/lm/build.js';
import { describeFallback, describeNgrams } from '../../mt/phrase/lm/describe.js';
import { saveNgrams } from '../../mt/phrase/lm/ngrams.js';
import { readArpa } from '../../mt/phrase/lm/read-arpa.js';
import type { Progress } from '../../mt/progress.js';
import type { TextSettings } from '../../mt/text/settings.js';

/** Reads the ARPA file of this name, or learns a model from text. */
export async function run(
  inputs: Partial<TargetText> & { arpa?: string },
  options: { name: string } | { text: TextSettings; order: number },
  out: string,
  progress: Progress,
): Promise<{ summary: string; seconds: number }> {
  const file = join(out, FILES.languageModel);
  if ('name' in options) {
    const ngrams = await readArpa({ ...options, stream: createReadStream(join(inputs.arpa as string, 'file')) });
    await saveNgrams(file, ngrams);
    return { summary: `${describeNgrams(ngrams)} from ${options.name}`, seconds: process.uptime() };
  }
  const { ngrams, fixedDiscounts, sentences, overlap } = await buildLanguageModel(
    inputs as TargetText,
    options,
    progress,
  );
  await saveNgrams(file, ngrams);
  const notes = [
    `${describeNgrams(ngrams)} from ${count(sentences, 'sentence')}`,
    overlap > 0 && `left out ${count(overlap, 'monolingual line')} found in dev or test`,
    describeFallback(fixedDiscounts),
  ];
  return { summary: notes.filter(Boolean).join('; '), seconds: process.uptime() };
}
