import { COLUMNS, readColumns } from '../../analyser/columns.js';
import { inStep } from '../../corpus/aligned.js';
import { InputError } from '../../errors.js';
import { lineBatches } from '../../io/lines.js';
import type { Progress } from '../../progress.js';
import { parseOrder } from '../../text/order.js';
import type { Word } from '../../text/words.js';
import type { Segmenter } from '../../subword/segmenter.js';
import type { TextSettings } from '../../text/settings.js';
import { splitTokens } from '../../text/split.js';
import type { Factor } from '../factors.js';
import type { Units } from '../options.js';
import { Codec, SUBWORD_TAGS } from './codec.js';
import { ExampleWriter, fits, MAX_TOKENS } from './examples.js';
import { Lexicon } from './lexicon.js';
import { Vocabulary } from './vocabulary.js';
import { countForms, tally, toWords } from '../../text/words.js';

/** Tokenised training text, the source's annotation where a factor needs it, and its order where it is preordered. */
export interface TrainingFiles {
  source: string;
  target: string;
  annotation?: string;
  order?: string;
}

export interface Encoded {
  examples: number;
  /** Pairs left out for having more than MAX_TOKENS tokens on a side. */
  tooLong: number;
  sourceVocabulary: number;
  targetVocabulary: number;
}

/** Values seen once are left out, so that the model learns what to do with an unknown one. */
async function factorVocabularies(annotation: string | undefined, units: Units): Promise<[Factor, Vocabulary][]> {
  const counts = COLUMNS.map(() => new Map<string, number>());
  for await (const lines of annotation ? lineBatches(annotation) : []) {
    for (const line of lines) {
      line.split('\t').forEach((column, c) => {
        if (units.factors.includes(COLUMNS[c])) for (const value of splitTokens(column)) tally(counts[c], value);
      });
    }
  }
  const limits = { limit: units.vocabulary, minCount: 2 };
  return units.factors.map((factor) => [
    factor,
    factor === 'subwordTag'
      ? new Vocabulary(SUBWORD_TAGS)
      : Vocabulary.fromCounts(counts[COLUMNS.indexOf(factor)], limits),
  ]);
}

/** Builds the vocabularies, and writes them and the corpus as ids into `folder`. Word systems have no segmenters. */
export async function encodeCorpus(
  files: TrainingFiles,
  { text, units, segmenters }: { text: TextSettings; units: Units; segmenters: Segmenter[] },
  folder: string,
  progress?: Progress,
): Promise<Encoded> {
  const source = Lexicon.learn(await countForms(files.source, text), units.vocabulary, segmenters[0]);
  const target = Lexicon.learn(await countForms(files.target, text), units.vocabulary, segmenters[1]);
  const factors = await factorVocabularies(files.annotation, units);
  const codec = new Codec(text, source, target, factors, 0, files.order ? true : undefined);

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
  return { examples, tooLong, sourceVocabulary: source.vocabulary.size, targetVocabulary: target.vocabulary.size };
}
