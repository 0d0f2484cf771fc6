import type { Word } from '../model/words.js';
import { Codec } from '../neural/data/codec.js';
import { PhraseTranslator } from '../phrase/translator.js';
import type { Phrase } from '../phrase/translator.js';
import { engineOf } from '../model/engine.js';
import { SourceReader } from '../model/source-reader.js';

/** How a model reads a line and, if it is phrase-based, how it translates it. */
export interface Explanation {
  words: { token: string; lemma?: string; pos?: string; morph?: string; pieces?: string[] }[];
  /** The index into `words` at each position after preordering. */
  order?: number[];
  /** In the order of the translation. Spans are of positions after preordering, without `end`. */
  phrases?: Phrase[];
}

/** This needs no TensorFlow. */
export async function explain(folder: string, line: string): Promise<Explanation> {
  if (engineOf(folder) === 'neural') {
    const codec = await Codec.load(folder);
    const { words } = (await SourceReader.load(folder, codec)).read(line);
    return describe(words, codec.preorder, (form) => codec.source.segmenter?.segment(form).slice());
  }
  const translator = await PhraseTranslator.load(folder);
  const { words, phrases } = await translator.explain(line).finally(() => translator.stop());
  return { ...describe(words, translator.settings.preorder), phrases };
}

function describe(read: Word[], preordered?: boolean, piecesOf?: (form: string) => string[] | undefined): Explanation {
  const written = read.toSorted((a, b) => a.index - b.index);
  const places = new Map(written.map((word, place) => [word, place]));
  return {
    words: written.map(({ token, form, analysis }) => ({ token, ...analysis, pieces: piecesOf?.(form) })),
    order: preordered ? read.map((word) => places.get(word) as number) : undefined,
  };
}
