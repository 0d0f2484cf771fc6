import { InputError } from '../../errors.js';
import { inputName } from '../../io/lines.js';
import type { Input } from '../../io/lines.js';
import { bucketStarts, sortByKey } from '../text.js';
import { BEGIN, END, UNKNOWN } from '../vocabulary.js';
import { SectionReader } from './arpa-sections.js';
import type { OnlyText, Section } from './arpa-sections.js';
import { allocateNgrams, EMPTY, findChild } from './ngrams.js';
import type { Ngrams } from './ngrams.js';

/** What KenLM gives an unknown word, in a model that does not list one. */
const MISSING_SCORE = -100 * Math.LN10;

type Trie = Omit<Ngrams, 'vocabulary'>;

/**
 * Reads an ARPA file, plain or gzipped, whose n-grams may come in any order. With `only`, the model is right for
 * that text alone.
 */
export async function readArpa(input: Input, only?: OnlyText): Promise<Ngrams> {
  const reader = new SectionReader(input, only);
  const [sections, { vocabulary }] = [await reader.read(), reader];
  const trie = allocateNgrams([vocabulary.size, ...sections.slice(1).map(({ size }) => size)]);
  for (let word = 0; word < vocabulary.size; word++) trie.words[word] = word;
  trie.scores[UNKNOWN] = trie.scores[BEGIN] = trie.scores[END] = MISSING_SCORE;
  for (const section of sections) insert(trie, section, inputName(input));
  return { ...trie, vocabulary: vocabulary.toBytes() };
}

/** Adds an order to a trie that has the orders below it. */
function insert(trie: Trie, section: Section, name: string): void {
  const { order, size, figures, lines } = section;
  const [below, first] = [trie.orders[order - 2], trie.orders[order - 1]];
  const { contexts, lasts } = splitNgrams(trie, section, name);
  const starts = bucketStarts(contexts, order === 1 ? 1 : first - below);
  const sorted = sortByKey(contexts, starts, sortByKey(lasts, bucketStarts(lasts, trie.orders[1])));
  if (order > 1) for (let c = 0; c < starts.length; c++) trie.children[below + c] = first + starts[c];
  for (let rank = 0; rank < size; rank++) {
    const i = sorted[rank];
    if (rank > starts[contexts[i]] && lasts[i] === lasts[sorted[rank - 1]]) {
      throw InputError.at(name, lines[i], `this ${order}-gram is listed twice`);
    }
    const ngram = order === 1 ? lasts[i] : first + rank;
    trie.words[ngram] = lasts[i];
    trie.scores[ngram] = figures[2 * i];
    if (ngram < trie.backoffs.length) trie.backoffs[ngram] = figures[2 * i + 1];
    if (order > 1) trie.suffixes[ngram] = suffixOf(trie, below + contexts[i], lasts[i]);
  }
}

/** Each n-gram's context, as a number within the order below, and its last word. */
function splitNgrams(trie: Trie, section: Section, name: string): Record<'contexts' | 'lasts', Int32Array> {
  const { order, size, words, lines } = section;
  const [contexts, lasts] = [new Int32Array(size), new Int32Array(size)];
  for (let i = 0; i < size; i++) {
    lasts[i] = words[(i + 1) * order - 1];
    if (order === 1) continue;
    let context = words[i * order];
    for (let k = 1; k < order - 1 && context !== EMPTY; k++) context = findChild(trie, context, words[i * order + k]);
    if (context === EMPTY) {
      throw InputError.at(name, lines[i], `its first ${order - 1} words are not among the ${order - 1}-grams`);
    }
    contexts[i] = context - trie.orders[order - 2];
  }
  return { contexts, lasts };
}

/** The longest n-gram that `context` and `word` end in. A pruned model may lack the next shorter one. */
function suffixOf(trie: Trie, context: number, word: number): number {
  for (let shorter = trie.suffixes[context]; shorter !== EMPTY; shorter = trie.suffixes[shorter]) {
    const suffix = findChild(trie, shorter, word);
    if (suffix !== EMPTY) return suffix;
  }
  return word;
}
