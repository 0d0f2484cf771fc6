import { join } from 'node:path';
import { SourceReader } from '../../model/source-reader.js';
import { language } from '../../text/languages.js';
import type { SourceIds } from '../data/batch.js';
import { Codec } from '../data/codec.js';
import { FILES } from '../../model/files.js';
import { loadWeights } from '../weights-file.js';
import { beamSearch } from './beam-search.js';
import type { Output } from './beam-search.js';
import { Decoder } from './decoder.js';
import { DEFAULT_BEAM } from './limits.js';
import { assemble, toPassages } from './passages.js';

/** Source tokens in one batch, and fewer with a wide beam; this bounds the memory of the encoder and the cache. */
const BATCH_TOKENS = 4096;

export interface Scored {
  text: string;
  /** The log-probability per token. */
  score: number;
}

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
  translate(lines: string[], beam: number): string[] {
    return this.nBest(lines, beam, 1).map(([best]) => best.text);
  }

  /** Up to `count` different translations of each line, best first. A line that has to be cut gets one. */
  nBest(lines: string[], beam: number, count: number): Scored[][] {
    const { codec } = this;
    const passages = lines.map((line) => toPassages(this.reader.read(line).words, codec));
    const readable = passages.flat().filter(({ words }) => words.length > 0);
    const sources = readable.map(({ words }) => codec.encodeSource(words));
    const found = new Map(this.search(sources, beam).map((outputs, i) => [readable[i], outputs]));
    const { detokenize } = language(codec.text.target);
    return passages.map((line) => {
      const ranks = (line.length === 1 && found.get(line[0])?.length) || 1;
      // Two ways to cut a word into subwords give the same text.
      const scores = new Map<string, number>();
      for (let rank = 0; rank < ranks && scores.size < count; rank++) {
        const outputs = line.map((passage) => found.get(passage)?.[rank]);
        const text = detokenize(line.flatMap((passage, i) => assemble(passage, outputs[i], codec)));
        const total = outputs.reduce((sum, output) => sum + (output?.score ?? 0), 0);
        if (!scores.has(text)) scores.set(text, total / Math.max(1, line.length));
      }
      return Array.from(scores, ([text, score]) => ({ text, score }));
    });
  }

  /** Searches sentences of like length together, longest first. */
  private search(sources: SourceIds[], beam: number): Output[][] {
    const length = (i: number): number => sources[i][0].length;
    const order = sources.map((_, i) => i).sort((a, b) => length(b) - length(a));
    const outputs: Output[][] = [];
    for (let done = 0; done < order.length;) {
      const tokens = BATCH_TOKENS * Math.min(1, DEFAULT_BEAM / beam);
      const batch = order.slice(done, done + Math.ceil(tokens / Math.max(16, length(order[done]))));
      const sentences = batch.map((i) => sources[i]);
      const found = beamSearch(this.decoder, sentences, beam, !this.codec.target.segmenter);
      batch.forEach((sentence, i) => (outputs[sentence] = found[i]));
      done += batch.length;
    }
    return outputs;
  }
}
