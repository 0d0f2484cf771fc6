import { InputError } from '../../errors.js';
import { inputName, lineBatches } from '../../io/lines.js';
import type { Input } from '../../io/lines.js';
import { withRoom } from '../../io/shared.js';
import type { Progress } from '../../progress.js';
import { bucketStarts } from '../text.js';
import { BEGIN, END, FIRST_WORD, UNKNOWN, Vocabulary } from '../vocabulary.js';
import { unescapeWord } from './arpa-words.js';
import { allocateNgrams, EMPTY, findChild } from './ngrams.js';
import type { Ngrams } from './ngrams.js';

/** What KenLM gives an unknown word, in a model that does not list one. */
const MISSING_SCORE = -100 * Math.LN10;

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

  add(words: number[], figures: number[]): void {
    (this.words = withRoom(this.words, (this.size + 1) * this.order)).set(words, this.size * this.order);
    (this.figures = withRoom(this.figures, (this.size + 1) * 3)).set(figures, 3 * this.size++);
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
  const log = (field = '0'): number =>
    Math.LN10 * (/^-inf/i.test(field) ? -99 : Number.isFinite(+field) ? +field : refuse(`"${field}" is not a number`));
  for await (const lines of lineBatches(input, progress)) {
    for (const line of lines) {
      number++;
      const fields = line.match(/[^ \t]+/g);
      if (!fields) continue;
      const heading = /^\\(?:(\d+)-grams:|end\\)$/i.exec(fields[0]);
      if (heading) {
        if (section && section.size !== section.promised) {
          refuse(`the header promises ${section.promised} ${section.order}-grams, but there are ${section.size}`);
        }
        const next: Section | undefined = sections[section?.order ?? 0];
        if (next?.order !== (heading[1] && Number(heading[1]))) refuse(`${fields[0]} does not follow from the header`);
        if (!next && section) return sections;
        section = next;
      } else if (section) {
        const { order } = section;
        if (fields.length <= order || fields.length > order + 2) {
          refuse(`expected a log probability, ${order} words and perhaps a back-off weight`);
        }
        section.add(fields.slice(1, order + 1).map(idOf), [log(fields[0]), log(fields[order + 1]), number]);
      } else {
        // Comments may come before the header.
        const promised = /^\s*ngram\s+\d+\s*=\s*(\d+)/i.exec(line);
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
  const listed = Int32Array.from({ length: size }, (_, i) => i);
  const contexts = listed.map((i) => {
    if (order === 1) return 0;
    let context = words[i * order];
    for (let k = 1; k < order - 1 && context !== EMPTY; k++) context = findChild(ngrams, context, words[i * order + k]);
    if (context !== EMPTY) return context - below;
    throw InputError.at(name, figures[3 * i + 2], `its first ${order - 1} words are not among the ${order - 1}-grams`);
  });
  listed.sort((a, b) => contexts[a] - contexts[b] || last(a) - last(b));
  listed.forEach((i, rank) => {
    const before = listed[rank - 1];
    if (rank === 0 || contexts[i] !== contexts[before] || last(i) !== last(before)) return;
    throw InputError.at(name, figures[3 * i + 2], `this ${order}-gram is listed twice`);
  });
  if (order === 1) return listed.forEach((i) => setScores(last(i), i));

  bucketStarts(contexts, first - below).forEach((start, context) => (ngrams.children[below + context] = first + start));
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
