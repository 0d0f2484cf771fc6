import { join } from 'node:path';
import { FILES } from '../model/files.js';
import { SourceReader } from '../model/source-reader.js';
import type { Word } from '../model/words.js';
import type { Progress } from '../progress.js';
import { language } from '../text/languages.js';
import { isMarkup } from '../text/verbatim.js';
import { restoreCase } from './casing.js';
import type { DecoderSettings, Translation } from './decoder/decoder.js';
import { Decoders } from './decoder/decoders.js';
import { outputOf } from './decoder/derivation.js';
import { joinTables } from './decoder/tables.js';
import type { Tables, Vocabularies } from './decoder/tables.js';
import { loadNgrams } from './lm/ngrams.js';
import { toPassages } from './passages.js';
import type { Passage } from './passages.js';
import { loadSettings } from './settings.js';
import type { PhraseSettings } from './settings.js';
import { loadTable } from './table/table.js';

export interface Output {
  text: string;
  score: number;
}

/** The source words from `start` up to `end`, and their translation. */
export interface Phrase {
  start: number;
  end: number;
  target: string[];
}

/** A token of the output. One that was copied has its place in the source. */
type Written = Pick<Word, 'token'> & Partial<Pick<Word, 'index'>>;

/** Raw source lines to finished target lines. `stop` ends its threads. */
export class PhraseTranslator {
  readonly decoders: Decoders;
  private readonly casing?: Set<string>;

  private constructor(
    readonly settings: PhraseSettings,
    private readonly reader: SourceReader,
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
    const sources = passages.flat().map(({ source }) => source);
    const found = await this.decoders.translate(sources, count, progress);
    let at = 0;
    return passages.map((line) => {
      const lists = found.slice(at, (at += line.length));
      const choices = line.length === 1 ? lists[0].map((only) => [only]) : [lists.map(([best]) => best)];
      return choices.map((translations) => this.finish(line, translations));
    });
  }

  /** A line's words as the search reads them, and the phrases of its best translation, in their order. */
  async explain(line: string): Promise<{ words: Word[]; phrases: Phrase[] }> {
    const [words, phrases]: [Word[], Phrase[]] = [[], []];
    for (const { units, source } of this.passagesOf(line)) {
      const [[{ steps }]] = await this.decoders.translate([source], 1);
      const place = (unit: number): number => words.length + units.slice(0, unit).flat().length;
      for (const step of steps) {
        const target = this.spell(outputOf(this.tables, [step]), units).map(({ token }) => token);
        phrases.push({ start: place(step.start), end: place(step.end), target });
      }
      for (const word of units.flat()) words.push(word);
    }
    return { words, phrases };
  }

  passagesOf(line: string): Passage[] {
    return toPassages(this.reader.read(line), this.vocabularies, this.settings.text.source);
  }

  stop(): Promise<void> {
    return this.decoders.stop();
  }

  private spell(output: number[], units: Word[][]): Written[] {
    return output.flatMap((word): Written[] =>
      word < 0 ? units[-1 - word] : [{ token: this.vocabularies.target.words[word] }],
    );
  }

  private finish(passages: Passage[], translations: Translation[]): Output {
    const written = translations.flatMap(({ words }, i) => this.spell(words, passages[i].units));
    // Brackets are copied one by one, and must still open before they close.
    const isMark = ({ token, index }: Written): boolean => index !== undefined && isMarkup(token);
    const marks = written.filter(isMark).sort((a, b) => Number(b.index) - Number(a.index));
    const tokens = written.map((word) => (isMark(word) ? (marks.pop() as Written) : word).token);
    const cased = this.casing ? restoreCase(tokens, this.casing, (i) => written[i].index !== undefined) : tokens;
    const score = translations.reduce((total, { score }) => total + score, 0);
    return { text: language(this.settings.text.target).detokenize(cased), score };
  }
}
