import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { count, whole } from '../../mt/format.js';
import { countForms } from '../../mt/model/words.js';
import type { Progress } from '../../mt/progress.js';
import { formatCodes } from '../../mt/subword/codes.js';
import { learnBpe } from '../../mt/subword/learn.js';
import type { Simplification } from '../../mt/text/simplify.js';

export async function run(
  { text }: { text: string },
  { merges, ...simplification }: Simplification & { merges: number },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  const learned = learnBpe(await countForms(join(text, 'file'), simplification, progress), merges);
  await writeFile(join(out, 'file'), formatCodes(learned));
  const shortfall = learned.length < merges ? `; the corpus is too small for ${whole(merges)}` : '';
  return { summary: count(learned.length, 'merge') + shortfall };
}
