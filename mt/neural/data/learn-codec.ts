// Where a model's vocabularies come from: its training data, or the model that it starts from.
import { COLUMNS } from '../../analyser/columns.js';
import { lineBatches } from '../../io/lines.js';
import { countForms, tally } from '../../model/words.js';
import type { Segmenter } from '../../subword/segmenter.js';
import type { TextSettings } from '../../text/settings.js';
import { splitTokens } from '../../text/split.js';
import { traitsOf } from '../factors.js';
import type { Factor } from '../factors.js';
import type { Units } from '../options.js';
import { requireSameSettings } from '../warm-start.js';
import { Codec } from './codec.js';
import type { TrainingFiles } from './encode-corpus.js';
import { Lexicon } from './lexicon.js';
import { Vocabulary } from './vocabulary.js';

export interface CodecSettings {
  text: TextSettings;
  units: Units;
  /** For a warm start; otherwise the files show it. */
  preorder?: boolean;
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
  return units.factors.map((factor) => {
    const { computed } = traitsOf(factor);
    const column = COLUMNS.findIndex((name) => name === factor);
    return [factor, computed ? new Vocabulary(computed.values) : Vocabulary.fromCounts(counts[column], limits)];
  });
}

/** Word systems have no segmenters. */
export async function learnCodec(
  files: TrainingFiles,
  { text, units }: CodecSettings,
  segmenters: Segmenter[],
): Promise<Codec> {
  const source = Lexicon.learn(await countForms(files.source, text), units.vocabulary, segmenters[0]);
  const target = Lexicon.learn(await countForms(files.target, text), units.vocabulary, segmenters[1]);
  const factors = await factorVocabularies(files.annotation, units);
  return new Codec(text, source, target, factors, 0, files.order ? true : undefined);
}

export async function inheritCodec(model: string, { text, units, preorder = false }: CodecSettings): Promise<Codec> {
  const codec = await Codec.load(model);
  const unitName = (subwords: unknown): string => (subwords === undefined ? 'word' : 'subword');
  const factors = codec.factors.map(([factor]) => factor);
  requireSameSettings(
    { ...codec.text, units: unitName(codec.source.segmenter), factors, preorder: codec.preorder ?? false },
    { ...text, units: unitName(units.merges), factors: units.factors, preorder },
  );
  return codec;
}
