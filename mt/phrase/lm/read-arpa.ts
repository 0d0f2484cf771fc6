import { InputError } from '../../errors.js';
import { lineBlocks } from '../../io/blocks.js';
import { inputName } from '../../io/lines.js';
import type { Input } from '../../io/lines.js';
import { withRoom } from '../../io/shared.js';
import type { Progress } from '../../progress.js';
import { count } from '../../report/format.js';
import { bucketStarts, sortByKey } from '../text.js';
import { BEGIN, END, FIRST_WORD, UNKNOWN, Vocabulary } from '../vocabulary.js';
import { Fields } from './arpa-fields.js';
import { unescapeWord } from './arpa-words.js';
import { allocateNgrams, EMPTY, findChild } from './ngrams.js';
import type { Ngrams } from './ngrams.js';

/** What KenLM gives an unknown word, in a model that does not list one. */
const MISSING_SCORE = -100 * Math.LN10;
const BACKSLASH = 0x5c;

/** The n-grams of one order, as the file lists them. */
class Section {
  size = 0;
  /** For each n-gram: its words; and its score, back-off weight and line. */
  words = new Int32Array(0);
  figures = new Float64Array(0);

  constructor(
    readonly order: number,
    readonly promised: number,
  ) {}

  /** Makes room for one more n-gram, and returns its number. */
  add(): number {
    if (3 * this.size + 3 > this.figures.length) {
      this.figures = withRoom(this.figures, 3 * this.size + 3);
      this.words = withRoom(this.words, Math.floor(this.figures.length / 3) * this.order);
    }
    return this.size++;
  }
}

/** Reads an ARPA file, plain or gzipped, whose n-grams may come in any order. */
export async function readArpa(input: Input, progress?: Progress): Promise<Ngrams> {
  const name = inputName(input);
  const vocabulary = new Vocabulary();
  const sections = await readSections(input, vocabulary, progress);
  const ngrams = allocateNgrams([vocabulary.size, ...sections.slice(1).map(({ size }) => size)]);
  for (let word = 0; word < vocabulary.size; word++) ngrams.words[word] = word;
  ngrams.scores[UNKNOWN] = ngrams.scores[BEGIN] = ngrams.scores[END] = MISSING_SCORE;
  for (const section of sections) insert(ngrams, section, name);
  return { ...ngrams, vocabulary: vocabulary.toBytes() };
}

async function readSections(input: Input, vocabulary: Vocabulary, progress?: Progress): Promise<Section[]> {
  const sections: Section[] = [];
  const reserved = vocabulary.words.slice(0, FIRST_WORD);
  let section: Section | undefined;
  let number = 0;
  const refuse = (cause: string): never => {
    throw InputError.at(inputName(input), number, cause);
  };
  function idOf(word: string): number {
    // Some toolkits write <UNK>.
    const special = word[0] === '<' ? reserved.indexOf(word === '<UNK>' ? '<unk>' : word) : -1;
    if (special >= 0) return special;
    if (section?.order === 1) return vocabulary.add(unescapeWord(word));
    return vocabulary.id(unescapeWord(word)) || refuse(`"${word}" is not among the 1-grams`);
  }
  const fields = new Fields();
  function log(field: number): number {
    const plain = field < fields.count ? fields.decimal(field) : 0;
    if (!Number.isNaN(plain)) return Math.LN10 * plain;
    const text = fields.text(field);
    return (
      Math.LN10 * (/^-inf/i.test(text) ? -99 : Number.isFinite(+text) ? +text : refuse(`"${text}" is not a number`))
    );
  }
  function readNgram(into: Section): void {
    const { order } = into;
    if (fields.count <= order || fields.count > order + 2) {
      refuse(`expected a log probability, ${count(order, 'word')} and perhaps a back-off weight`);
    }
    const i = into.add();
    for (let k = 0; k < order; k++) into.words[i * order + k] = fields.word(k + 1, idOf);
    into.figures[3 * i] = log(0);
    into.figures[3 * i + 1] = log(order + 1);
    into.figures[3 * i + 2] = number;
  }
  for await (const { bytes } of lineBlocks(input, progress)) {
    for (fields.load(bytes); fields.next();) {
      number++;
      if (fields.count === 0) continue;
      const heading = fields.firstByte() === BACKSLASH && /^\\(?:(\d+)-grams:|end\\)$/i.exec(fields.text(0));
      if (heading) {
        if (section && section.size !== section.promised) {
          refuse(`the header promises ${section.promised} ${section.order}-grams, but there are ${section.size}`);
        }
        const next: Section | undefined = sections[section?.order ?? 0];
        if (next?.order !== (heading[1] && Number(heading[1]))) refuse(`${heading[0]} does not follow from the header`);
        if (!next && section) return sections;
        section = next;
      } else if (section) {
        readNgram(section);
      } else {
        // Comments may come before the header.
        const promised = /^ngram\s+\d+\s*=\s*(\d+)/i.exec(fields.text(0, fields.count - 1));
        if (promised) sections.push(new Section(sections.length + 1, Number(promised[1])));
      }
    }
  }
  const cause =
    sections.length > 0 ? 'is cut short: it has no \\end\\' : 'is not an ARPA file: it has no n-gram counts';
  throw new InputError(`${inputName(input)} ${cause}`);
}

/** Adds an order to a trie that has the orders below it. */
function insert(ngrams: Omit<Ngrams, 'vocabulary'>, { order, size, words, figures }: Section, name: string): void {
  const [below, first] = [ngrams.orders[order - 2], ngrams.orders[order - 1]];
  const last = (i: number): number => words[(i + 1) * order - 1];
  function setScores(ngram: number, i: number): void {
    ngrams.scores[ngram] = figures[3 * i];
    if (ngram < ngrams.backoffs.length) ngrams.backoffs[ngram] = figures[3 * i + 1];
  }
  const contexts = new Int32Array(size).map((_, i) => {
    if (order === 1) return 0;
    let context = words[i * order];
    for (let k = 1; k < order - 1 && context !== EMPTY; k++) context = findChild(ngrams, context, words[i * order + k]);
    if (context !== EMPTY) return context - below;
    throw InputError.at(name, figures[3 * i + 2], `its first ${order - 1} words are not among the ${order - 1}-grams`);
  });
  const starts = bucketStarts(contexts, order === 1 ? 1 : first - below);
  const lasts = contexts.map((_, i) => last(i));
  const listed = sortByKey(contexts, starts, sortByKey(lasts, bucketStarts(lasts, ngrams.orders[1])));
  listed.forEach((i, rank) => {
    const before = listed[rank - 1];
    if (rank === 0 || contexts[i] !== contexts[before] || last(i) !== last(before)) return;
    throw InputError.at(name, figures[3 * i + 2], `this ${order}-gram is listed twice`);
  });
  if (order === 1) return listed.forEach((i) => setScores(last(i), i));

  starts.forEach((start, context) => (ngrams.children[below + context] = first + start));
  listed.forEach((i, rank) => {
    ngrams.words[first + rank] = last(i);
    setScores(first + rank, i);
    // A pruned model may lack the next shorter n-gram.
    let suffix = EMPTY;
    for (let shorter = ngrams.suffixes[below + contexts[i]]; shorter !== EMPTY && suffix === EMPTY;) {
      suffix = findChild(ngrams, shorter, last(i));
      shorter = ngrams.suffixes[shorter];
    }
    ngrams.suffixes[first + rank] = suffix === EMPTY ? last(i) : suffix;
  });
}
