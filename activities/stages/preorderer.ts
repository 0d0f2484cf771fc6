import { join } from 'node:path';
import { sourceFile } from '../../mt/corpus/folder.js';
import { count } from '../../mt/format.js';
import { FILES } from '../../mt/model/files.js';
import { trainPreorderer } from '../../mt/preorder/train.js';
import type { Progress } from '../../mt/progress.js';

export async function run(
  { corpus, alignment, annotation }: { corpus: string; alignment: string; annotation?: string },
  _: object,
  out: string,
  progress: Progress,
): Promise<{ summary: string; seconds: number }> {
  const files = {
    source: sourceFile(corpus),
    alignment: join(alignment, 'file'),
    annotation: annotation && join(annotation, 'file'),
  };
  const { preorderer, tau } = await trainPreorderer(files, progress);
  await preorderer.save(join(out, FILES.preorderer));
  const measured = `Kendall's tau ${tau.before.toFixed(3)} before and ${tau.after.toFixed(3)} after`;
  const summary =
    tau.sentences > 0
      ? `${measured}, on ${count(tau.sentences, 'held-out sentence')}`
      : 'trained; the corpus is too small to hold sentences out and measure it';
  return { summary, seconds: process.uptime() };
}
