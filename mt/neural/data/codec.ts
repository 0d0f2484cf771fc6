import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkVersion } from '../../io/version.js';
import { readCodes } from '../../subword/codes.js';
import { Segmenter } from '../../subword/segmenter.js';
import type { TextSettings } from '../../text/settings.js';
import { FILES } from '../../model/files.js';
import { needsAnalyser, traitsOf } from '../factors.js';
import type { Factor } from '../factors.js';
import type { SourceIds } from './batch.js';
import { Lexicon } from './lexicon.js';
import { END, Vocabulary } from './vocabulary.js';

const VERSION = 1;

interface Stored {
  version: number;
  text: TextSettings;
  subwords: boolean;
  longestSource: number;
  preorder?: true;
  source: string[];
  target: string[];
  factors: [Factor, string[]][];
}

/** As much of a word as the model reads. */
export interface Spelling {
  form: string;
  analysis?: Partial<Record<Factor, string>>;
}

export async function readSegmenters(folder: string): Promise<Segmenter[]> {
  const files = [FILES.sourceCodes, FILES.targetCodes];
  return Promise.all(files.map(async (file) => new Segmenter(await readCodes(join(folder, file)))));
}

/** Words to the model's ids and back, the same in training and in translation. */
export class Codec {
  constructor(
    readonly text: TextSettings,
    readonly source: Lexicon,
    readonly target: Lexicon,
    readonly factors: [Factor, Vocabulary][],
    /** In tokens. The model has not learned to translate anything longer in one piece. */
    public longestSource = 0,
    /** Whether the model's preorderer is to reorder the source first. */
    readonly preorder?: true,
  ) {}

  static async load(folder: string): Promise<Codec> {
    const file = join(folder, FILES.codec);
    const stored: Stored = JSON.parse(await readFile(file, 'utf8'));
    checkVersion(file, stored.version, VERSION);
    const [source, target] = stored.subwords ? await readSegmenters(folder) : [];
    return new Codec(
      stored.text,
      new Lexicon(new Vocabulary(stored.source), source),
      new Lexicon(new Vocabulary(stored.target), target),
      stored.factors.map(([factor, entries]) => [factor, new Vocabulary(entries)]),
      stored.longestSource,
      stored.preorder,
    );
  }

  /** Writes all but the BPE codes, which have files of their own. */
  async save(folder: string): Promise<void> {
    const stored: Stored = {
      version: VERSION,
      text: this.text,
      subwords: this.source.segmenter !== undefined,
      longestSource: this.longestSource,
      preorder: this.preorder,
      source: this.source.vocabulary.entries,
      target: this.target.vocabulary.entries,
      factors: this.factors.map(([factor, { entries }]) => [factor, entries]),
    };
    await writeFile(join(folder, FILES.codec), JSON.stringify(stored));
  }

  /** Whether a factor comes from the analyser. */
  get analysed(): boolean {
    return needsAnalyser(this.factors.map(([factor]) => factor));
  }

  get sizes(): { sourceSizes: number[]; targetSize: number } {
    const sourceSizes = [this.source.vocabulary.size, ...this.factors.map(([, { size }]) => size)];
    return { sourceSizes, targetSize: this.target.vocabulary.size };
  }

  /** A word's factors are copied to each of its pieces. */
  encodeSource(words: Spelling[], skip?: () => boolean): SourceIds {
    const tokens: number[] = [];
    const columns = this.factors.map((): number[] => []);
    for (const { form, analysis } of words) {
      const pieces = this.source.encode(form, skip);
      for (const id of pieces) tokens.push(id);
      this.factors.forEach(([factor, vocabulary], f) => {
        const { computed } = traitsOf(factor);
        if (computed) {
          for (let i = 0; i < pieces.length; i++) columns[f].push(vocabulary.id(computed.of(form, i, pieces.length)));
        } else {
          const id = vocabulary.id(analysis?.[factor] ?? '');
          for (let i = 0; i < pieces.length; i++) columns[f].push(id);
        }
      });
    }
    return [tokens, ...columns].map((column) => column.concat(END));
  }

  encodeTarget(words: Spelling[], skip?: () => boolean): number[] {
    const tokens: number[] = [];
    for (const { form } of words) for (const id of this.target.encode(form, skip)) tokens.push(id);
    return tokens.concat(END);
  }
}
