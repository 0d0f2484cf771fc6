import { join } from 'node:path';
import { sourceFile } from '../../mt/corpus/folder.js';
import { count } from '../../mt/format.js';
import { readLines, writeLines } from '../../mt/io/lines.js';
import type { Progress } from '../../mt/progress.js';
import { NeuralTranslators } from '../neural-translators.js';

export async function run(
  { model, set }: { model: string; set: string },
  { beam }: { beam: number },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  const lines = await readLines(sourceFile(set));
  const translators = await NeuralTranslators.open(model);
  const outputs = await translators.translate(lines, beam, 1, progress).finally(() => translators.stop());
  await writeLines(
    join(out, 'file'),
    outputs.map(([best]) => best.text),
  );
  return { summary: `${count(lines.length, 'line')}, beam ${beam}` };
}
