import { join } from 'node:path';
import { sourceFile, targetFile } from '../../mt/corpus/folder.js';
import { readSegmenters } from '../../mt/neural/data/codec.js';
import { encodeCorpus } from '../../mt/neural/data/encode-corpus.js';
import { MAX_TOKENS } from '../../mt/neural/data/examples.js';
import type { TextSettings } from '../../mt/text/settings.js';
import type { Units } from '../../mt/neural/options.js';
import type { Progress } from '../../mt/progress.js';
import { count, whole } from '../../mt/report/format.js';

export async function run(
  { corpus, codes, annotation, order }: { corpus: string; codes?: string; annotation?: string; order?: string },
  { text, units }: { text: TextSettings; units: Units },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  const files = {
    source: sourceFile(corpus),
    target: targetFile(corpus),
    annotation: annotation && join(annotation, 'file'),
    order: order && join(order, 'order.txt'),
  };
  const segmenters = codes ? await readSegmenters(codes) : [];
  const encoded = await encodeCorpus(files, { text, units, segmenters }, out, progress);
  const sizes = `vocabularies of ${whole(encoded.sourceVocabulary)} and ${whole(encoded.targetVocabulary)}`;
  const leftOut = encoded.tooLong > 0 ? ` (${whole(encoded.tooLong)} over ${whole(MAX_TOKENS)} tokens left out)` : '';
  return { summary: `${count(encoded.examples, 'pair')}${leftOut}, ${sizes}` };
}
