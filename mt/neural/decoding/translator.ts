import { join } from 'node:path';
import { SourceReader } from '../../model/source-reader.js';
import type { Progress } from '../../progress.js';
import { language } from '../../text/languages.js';
import type { SourceIds } from '../data/batch.js';
import { Codec } from '../data/codec.js';
import { FILES } from '../../model/files.js';
import { loadWeights } from '../weights-file.js';
import { beamSearch } from './beam-search.js';
import type { Output } from './beam-search.js';
import { Decoder } from './decoder.js';
import { assemble, toPassages } from './passages.js';

/** Source tokens times the beam, in one batch; this bounds the size of the cache. */
const BATCH_TOKENS = 8192;

/** Raw source lines to finished target lines. */
export class Translator {
  private constructor(
    readonly codec: Codec,
    readonly decoder: Decoder,
    readonly reader: SourceReader,
  ) {}

  /** Opens a model's folder. */
  static async load(folder: string): Promise<Translator> {
    const { dimensions, tensors } = await loadWeights(join(folder, FILES.weights));
    const translator = await Translator.create(folder, await Codec.load(folder), new Decoder(dimensions));
    translator.decoder.load(tensors);
    return translator;
  }

  /** For a folder that has no weights yet. */
  static async create(folder: string, codec: Codec, decoder: Decoder): Promise<Translator> {
    return new Translator(codec, decoder, await SourceReader.load(folder, codec));
  }

  /** One line out for each line in; a blank line stays blank. */
  translate(lines: string[], beam: number, progress?: Progress): string[] {
    const { codec } = this;
    const passages = lines.map((line) => toPassages(this.reader.read(line).words, codec));
    const readable = passages.flat().filter(({ words }) => words.length > 0);
    const sources = readable.map(({ words }) => codec.encodeSource(words));
    const outputs = new Map(this.search(sources, beam, progress).map((output, i) => [readable[i], output]));
    const { detokenize } = language(codec.text.target);
    return passages.map((line) =>
      detokenize(line.flatMap((passage) => assemble(passage, outputs.get(passage), codec))),
    );
  }

  /** Searches sentences of like length together, longest first. */
  private search(sources: SourceIds[], beam: number, progress?: Progress): Output[] {
    const length = (i: number): number => sources[i][0].length;
    const order = sources.map((_, i) => i).sort((a, b) => length(b) - length(a));
    const outputs: Output[] = [];
    for (let done = 0; done < order.length;) {
      const batch = order.slice(done, done + Math.ceil(BATCH_TOKENS / beam / Math.max(16, length(order[done]))));
      const sentences = batch.map((i) => sources[i]);
      const found = beamSearch(this.decoder, sentences, beam, !this.codec.target.segmenter);
      batch.forEach((sentence, i) => (outputs[sentence] = found[i]));
      done += batch.length;
      progress?.(done, order.length);
    }
    return outputs;
  }
}
