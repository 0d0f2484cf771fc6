import { join } from 'node:path';
import { sourceFile } from '../../mt/corpus/folder.js';
import { count } from '../../mt/format.js';
import { readLines, writeLines } from '../../mt/io/lines.js';
import { PhraseTranslator } from '../../mt/phrase/translator.js';
import type { Progress } from '../../mt/progress.js';

/** The translate stage of a phrase-based system, which needs no GPU. */
export async function run(
  { model, set }: { model: string; set: string },
  { beam }: { beam: number },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  const translator = await PhraseTranslator.load(model, { beam });
  const lines = await readLines(sourceFile(set));
  await writeLines(join(out, 'file'), await translator.translate(lines, progress));
  return { summary: `${count(lines.length, 'line')}, beam ${beam}` };
}
