import { readColumns } from '../../analyser/columns.js';
import { inStep } from '../../corpus/aligned.js';
import { InputError } from '../../errors.js';
import { lineBatches } from '../../io/lines.js';
import { toWords } from '../../model/words.js';
import type { Word } from '../../model/words.js';
import type { Progress } from '../../progress.js';
import { parseOrder } from '../../text/order.js';
import { splitTokens } from '../../text/split.js';
import type { Codec } from './codec.js';
import { ExampleWriter, fits, MAX_TOKENS } from './examples.js';

/** Tokenised training text, the source's annotation where a factor needs it, and its order where it is preordered. */
export interface TrainingFiles {
  source: string;
  target: string;
  annotation?: string;
  order?: string;
}

interface Encoded {
  examples: number;
  /** Pairs left out for having more than MAX_TOKENS tokens on a side. */
  tooLong: number;
}

/** Writes the corpus as ids into `folder`, and the codec with it. */
export async function encodeCorpus(
  files: TrainingFiles,
  codec: Codec,
  folder: string,
  progress?: Progress,
): Promise<Encoded> {
  const { text } = codec;
  const paths = [files.source, files.target, files.annotation, files.order].filter((path) => path !== undefined);
  const streams = paths.map((name, i) => ({ name, batches: lineBatches(name, i === 0 ? progress : undefined) }));
  const writer = new ExampleWriter(folder);
  let [examples, tooLong] = [0, 0];
  for await (const [sources, targets, ...rest] of inStep(streams)) {
    const [annotations, orders] = [files.annotation, files.order].map((path) => (path ? rest.shift() : undefined));
    const words = (i: number): Word[] =>
      toWords(
        splitTokens(sources[i]),
        text,
        annotations && readColumns(annotations[i]),
        orders && parseOrder(orders[i]),
      );
    const kept = sources
      .map((_, i) => ({
        source: codec.encodeSource(words(i)),
        target: codec.encodeTarget(toWords(splitTokens(targets[i]), text)),
      }))
      .filter(fits);
    writer.write(kept);
    for (const example of kept) codec.longestSource = Math.max(codec.longestSource, example.source[0].length);
    examples += kept.length;
    tooLong += sources.length - kept.length;
  }
  writer.close();
  if (examples === 0) throw new InputError(`every training pair has more than ${MAX_TOKENS} tokens on a side`);
  await codec.save(folder);
  return { examples, tooLong };
}
