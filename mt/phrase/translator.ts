import { join } from 'node:path';
import { FILES } from '../model/files.js';
import { SourceReader } from '../model/source-reader.js';
import type { Progress } from '../progress.js';
import { language } from '../text/languages.js';
import { cutPoints } from '../text/passages.js';
import { isAddress, isForeign } from '../text/verbatim.js';
import type { Word } from '../text/words.js';
import { restoreCase } from './casing.js';
import type { DecoderSettings, Translation } from './decoder/decoder.js';
import { Decoders } from './decoder/decoders.js';
import { outputOf } from './decoder/derivation.js';
import { joinTables } from './decoder/tables.js';
import type { Source, Tables, Vocabularies } from './decoder/tables.js';
import { MAX_PASSAGE } from './limits.js';
import { loadNgrams } from './lm/ngrams.js';
import { loadSettings } from './settings.js';
import type { PhraseSettings } from './settings.js';
import { loadTable } from './table/table.js';
import { UNKNOWN } from './vocabulary.js';

export interface Output {
  text: string;
  score: number;
}

/** Raw source lines to finished target lines. `stop` ends its threads. */
export class PhraseTranslator {
  readonly decoders: Decoders;
  private readonly casing?: Set<string>;

  private constructor(
    readonly settings: PhraseSettings,
    readonly reader: SourceReader,
    private readonly tables: Tables,
    readonly vocabularies: Vocabularies,
  ) {
    this.decoders = new Decoders(tables, settings);
    this.casing = settings.casing && new Set(settings.casing);
  }

  static async load(folder: string, changes: Partial<DecoderSettings> = {}): Promise<PhraseTranslator> {
    const settings = { ...(await loadSettings(folder)), ...changes };
    const [reader, table, ngrams] = await Promise.all([
      SourceReader.load(folder, settings),
      loadTable(join(folder, FILES.phrases)),
      loadNgrams(join(folder, FILES.languageModel)),
    ]);
    const { tables, vocabularies } = joinTables(table, ngrams);
    return new PhraseTranslator(settings, reader, tables, vocabularies);
  }

  /** One line out for each line in; a blank line stays blank. */
  async translate(lines: string[], progress?: Progress): Promise<string[]> {
    return (await this.nBest(lines, 1, progress)).map(([best]) => best.text);
  }

  /** Up to `count` translations of each line, best first. A line that has to be cut gets one. */
  async nBest(lines: string[], count: number, progress?: Progress): Promise<Output[][]> {
    const passages = lines.map((line) => this.passagesOf(line));
    const sources = passages.flat().map((words) => this.encode(words));
    const found = await this.decoders.translate(sources, count, progress);
    let at = 0;
    return passages.map((line) => {
      const lists = found.slice(at, (at += line.length));
      const choices = line.length === 1 ? lists[0].map((only) => [only]) : [lists.map(([best]) => best)];
      return choices.map((translations) => this.finish(line, translations));
    });
  }

  /** The phrases of a line's best translation, in its order. Spans count the words as the model reads them. */
  async phrasesOf(line: string): Promise<{ start: number; end: number; target: string[] }[]> {
    const passages = this.passagesOf(line);
    const found = await this.decoders.translate(
      passages.map((words) => this.encode(words)),
      1,
    );
    let offset = 0;
    return passages.flatMap((words, i) => {
      const from = (offset += words.length) - words.length;
      return found[i][0].steps.map((step) => ({
        start: from + step.start,
        end: from + step.end,
        target: this.spell(outputOf(this.tables, [step]), words),
      }));
    });
  }

  /** Addresses, markup and words in another script are copied, whatever the corpus happened to link them to. */
  encode(words: Word[]): Source {
    const { source, languageModel } = this.vocabularies;
    const copied = (token: string): boolean => isAddress(token) || isForeign(token, this.settings.text.source);
    return {
      words: words.map(({ token }) => (copied(token) ? UNKNOWN : source.id(token.toLowerCase()))),
      copies: words.map(({ form }) => languageModel.id(form)),
    };
  }

  stop(): Promise<void> {
    return this.decoders.stop();
  }

  private passagesOf(line: string): Word[][] {
    const words = this.reader.read(line);
    const tokens = words.map(({ token }) => token);
    return cutPoints(tokens, MAX_PASSAGE).map(([start, end]) => words.slice(start, end));
  }

  private spell(output: number[], source: Word[]): string[] {
    return output.map((word) => (word < 0 ? source[-1 - word].token : this.vocabularies.target.words[word]));
  }

  private finish(passages: Word[][], translations: Translation[]): Output {
    const ids = translations.flatMap(({ words }) => words);
    const tokens = translations.flatMap(({ words }, i) => this.spell(words, passages[i]));
    const cased = this.casing ? restoreCase(tokens, this.casing, (i) => ids[i] < 0) : tokens;
    const score = translations.reduce((total, { score }) => total + score, 0);
    return { text: language(this.settings.text.target).detokenize(cased), score };
  }
}
