import { join } from 'node:path';
import { sourceFile } from '../../mt/corpus/folder.js';
import { readLines, writeLines } from '../../mt/io/lines.js';
import { Translator } from '../../mt/neural/decoding/translator.js';
import type { Progress } from '../../mt/progress.js';
import { count } from '../../mt/report/format.js';

export async function run(
  { model, set }: { model: string; set: string },
  { beam }: { beam: number },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  const translator = await Translator.load(model);
  const lines = await readLines(sourceFile(set));
  await writeLines(join(out, 'file'), translator.translate(lines, beam, progress));
  return { summary: `${count(lines.length, 'line')}, beam ${beam}` };
}
