import { InputError } from '../../errors.js';
import { count } from '../../format.js';
import { lineBlocks } from '../../io/blocks.js';
import { inputName } from '../../io/lines.js';
import type { Input } from '../../io/lines.js';
import { withRoom } from '../../io/shared.js';
import { MARKS, UNKNOWN, Vocabulary } from '../vocabulary.js';
import { Fields } from './arpa-fields.js';
import { Sieve } from './arpa-sieve.js';
import { OTHER_UNKNOWN, unescapeWord } from './arpa-words.js';

const BACKSLASH = 0x5c;
/** Up to this many n-grams, leaving some out saves no time worth having, so every line is read and checked. */
const FEW_NGRAMS = 100_000;

/** Gives the words of the only text that a model is wanted for, as ids in its vocabulary. */
export type OnlyText = (vocabulary: Vocabulary) => Int32Array;

/** The n-grams of one order, as the file lists them. */
export class Section {
  /** How many the file has listed, and how many of them are kept. */
  listed = 0;
  size = 0;
  /** For each n-gram: its words; its score and back-off weight; and its line. */
  words = new Int32Array(0);
  figures = new Float32Array(0);
  lines = new Int32Array(0);

  constructor(
    readonly order: number,
    readonly promised: number,
  ) {}

  /** Makes room for one more n-gram. */
  reserve(): void {
    if (this.size < this.lines.length) return;
    this.lines = withRoom(this.lines, this.size + 1);
    this.figures = withRoom(this.figures, 2 * this.lines.length);
    this.words = withRoom(this.words, this.order * this.lines.length);
  }
}

/** Reads an ARPA file's lines. With `only`, it passes over most of those that the text cannot use. */
export class SectionReader {
  readonly vocabulary = new Vocabulary();
  private readonly sections: Section[] = [];
  private readonly fields = new Fields();
  private section?: Section;
  private sieve?: Sieve;
  private line = 0;

  constructor(
    private readonly input: Input,
    private readonly only?: OnlyText,
  ) {}

  async read(): Promise<Section[]> {
    for await (const { bytes } of lineBlocks(this.input)) if (this.readBlock(bytes)) return this.sections;
    const cause =
      this.sections.length > 0 ? 'is cut short: it has no \\end\\' : 'is not an ARPA file: it has no n-gram counts';
    throw new InputError(`${inputName(this.input)} ${cause}`);
  }

  /** Returns whether the model has ended. */
  private readBlock(bytes: Buffer): boolean {
    const { fields } = this;
    fields.block.load(bytes);
    for (let at = this.sift(0, bytes.length); at < bytes.length; at = this.sift(at, bytes.length)) {
      at = fields.split(at);
      this.line++;
      if (fields.count === 0) continue;
      if (this.section && fields.firstByte() !== BACKSLASH) this.readNgram(this.section);
      else if (this.readOther()) return true;
    }
    return false;
  }

  /** Counts the lines that the sieve drops, and returns where the first that it keeps starts. */
  private sift(at: number, end: number): number {
    const { sieve, section, fields } = this;
    while (sieve && section && at < end) {
      const next = sieve.pass(fields.block, at, section.order);
      if (next === at) break;
      at = next;
      section.listed++;
      this.line++;
    }
    return at;
  }

  private readOther(): boolean {
    const { fields, sections, section } = this;
    const heading = /^\\(?:(\d+)-grams:|end\\)$/i.exec(fields.text(0));
    if (heading) return this.nextSection(heading);
    if (section) this.refuseFields(section);
    // Comments may come before the header.
    const promised = /^ngram\s+\d+\s*=\s*(\d+)/i.exec(fields.text(0, fields.count - 1));
    if (promised) sections.push(new Section(sections.length + 1, Number(promised[1])));
    return false;
  }

  private nextSection([heading, order]: string[]): boolean {
    const { sections, section, only, vocabulary } = this;
    if (section && section.listed !== section.promised) {
      this.refuse(`the header promises ${section.promised} ${section.order}-grams, but there are ${section.listed}`);
    }
    this.section = sections.at(section?.order ?? 0);
    if (this.section?.order !== (order && Number(order))) this.refuse(`${heading} does not follow from the header`);
    const many = sections.reduce((sum, { promised }) => sum + promised, 0) > FEW_NGRAMS;
    if (this.section?.order === 2 && only && many) this.sieve = new Sieve(only(vocabulary), vocabulary);
    return section !== undefined && this.section === undefined;
  }

  private readNgram(into: Section): void {
    const { fields } = this;
    const { order, size } = into;
    if (fields.count <= order || fields.count > order + 2) this.refuseFields(into);
    into.listed++;
    into.reserve();
    for (let k = 0; k < order; k++) into.words[size * order + k] = fields.word(k + 1, this.idOf);
    into.figures[2 * size] = this.logarithm(0);
    into.figures[2 * size + 1] = fields.count > order + 1 ? this.logarithm(order + 1) : 0;
    into.lines[into.size++] = this.line;
  }

  private readonly idOf = (word: string): number => {
    const { vocabulary } = this;
    const mark = MARKS.indexOf(word === OTHER_UNKNOWN ? MARKS[UNKNOWN] : word);
    if (mark >= 0) return mark;
    if (this.section?.order === 1) return vocabulary.add(unescapeWord(word));
    return vocabulary.id(unescapeWord(word)) || this.refuse(`"${word}" is not among the 1-grams`);
  };

  /** The file's are to base 10. */
  private logarithm(field: number): number {
    const plain = this.fields.decimal(field);
    if (!Number.isNaN(plain)) return Math.LN10 * plain;
    const text = this.fields.text(field);
    if (/^-inf/i.test(text)) return Math.LN10 * -99;
    return Number.isFinite(+text) ? Math.LN10 * +text : this.refuse(`"${text}" is not a number`);
  }

  private refuseFields({ order }: Section): never {
    this.refuse(`expected a log probability, ${count(order, 'word')} and perhaps a back-off weight`);
  }

  private refuse(cause: string): never {
    throw InputError.at(inputName(this.input), this.line, cause);
  }
}
