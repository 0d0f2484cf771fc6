import { join } from 'node:path';
import { sourceFile, targetFile } from '../../mt/corpus/folder.js';
import { count, whole } from '../../mt/format.js';
import { readSegmenters } from '../../mt/neural/data/codec.js';
import { encodeCorpus } from '../../mt/neural/data/encode-corpus.js';
import { MAX_TOKENS } from '../../mt/neural/data/examples.js';
import { inheritCodec, learnCodec } from '../../mt/neural/data/learn-codec.js';
import type { CodecSettings } from '../../mt/neural/data/learn-codec.js';
import type { Progress } from '../../mt/progress.js';

export async function run(
  {
    corpus,
    codes,
    annotation,
    order,
    earlier,
  }: { corpus: string } & Partial<Record<'codes' | 'annotation' | 'order' | 'earlier', string>>,
  settings: CodecSettings,
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  const files = {
    source: sourceFile(corpus),
    target: targetFile(corpus),
    annotation: annotation && join(annotation, 'file'),
    order: order && join(order, 'order.txt'),
  };
  const codec = earlier
    ? await inheritCodec(earlier, settings)
    : await learnCodec(files, settings, codes ? await readSegmenters(codes) : []);
  const encoded = await encodeCorpus(files, codec, out, progress);
  const sizes = `vocabularies of ${whole(codec.source.vocabulary.size)} and ${whole(codec.target.vocabulary.size)}`;
  const leftOut = encoded.tooLong > 0 ? ` (${whole(encoded.tooLong)} over ${whole(MAX_TOKENS)} tokens left out)` : '';
  return { summary: `${count(encoded.examples, 'pair')}${leftOut}, ${sizes}` };
}
