import { join } from 'node:path';
import { readInStep } from '../../mt/corpus/aligned.js';
import { sourceFile } from '../../mt/corpus/folder.js';
import { count, whole } from '../../mt/format.js';
import { LineWriter } from '../../mt/io/lines.js';
import { FILES } from '../../mt/model/files.js';
import { preorderFile } from '../../mt/preorder/apply.js';
import type { Progress } from '../../mt/progress.js';
import { parseOrder } from '../../mt/text/order.js';
import { splitTokens } from '../../mt/text/split.js';

/** Writes each line's order, and the source in that order. */
export async function run(
  { corpus, preorderer, annotation }: { corpus: string; preorderer: string; annotation?: string },
  _: object,
  out: string,
  progress: Progress,
): Promise<{ summary: string; seconds: number }> {
  const [source, order] = [sourceFile(corpus), join(out, 'order.txt')];
  const files = { source, annotation: annotation && join(annotation, 'file') };
  await preorderFile(files, join(preorderer, FILES.preorderer), order, progress);

  const writer = await LineWriter.open(sourceFile(out));
  let [sentences, changed] = [0, 0];
  for await (const [lines, orders] of readInStep(source, order)) {
    const reordered = lines.map(splitTokens).map((tokens, i) =>
      parseOrder(orders[i])
        .map((index) => tokens[index])
        .join(' '),
    );
    await writer.write(reordered);
    sentences += lines.length;
    changed += reordered.filter((line, i) => line !== lines[i]).length;
  }
  await writer.close();
  return { summary: `changed ${whole(changed)} of ${count(sentences, 'sentence')}`, seconds: process.uptime() };
}
