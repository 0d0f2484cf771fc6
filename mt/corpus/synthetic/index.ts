// The starter's corpus and treebank: sentences of a small grammar, the same on every machine.
import { Random } from '../../random.js';
import { sampleClause } from './clause-sampler.js';
import { englishSentence } from './english.js';
import { hindiSentence, hindiWords } from './hindi.js';
import type { Clause } from './meaning.js';
import type { Word } from './word.js';

/** Where each part starts and ends in one list of different sentences. */
const CORPUS = { train: [0, 6000], dev: [6000, 6200], test: [6200, 6400] };
const TREEBANK = { train: [6400, 7400], dev: [7400, 7600] };
const SENTENCES = TREEBANK.dev[1];

const MIN_WORDS = 4;
const MAX_WORDS = 14;

export function syntheticPairs(part: keyof typeof CORPUS): { hi: string; en: string }[] {
  return clauses(CORPUS[part]).map((clause) => ({ hi: hindiSentence(clause), en: englishSentence(clause) }));
}

/** Hindi sentences in CoNLL-U, with lemmas, tags and features but no trees. */
export function syntheticTreebank(part: keyof typeof TREEBANK): string {
  const sentences = clauses(TREEBANK[part]).map((clause, i) => {
    const comments = [`# sent_id = synthetic-${part}-${i + 1}`, `# text = ${hindiSentence(clause)}`];
    return [...comments, ...hindiWords(clause).map(conlluLine), '', ''].join('\n');
  });
  return `# synthetic = yes: generated from a small grammar, not annotated by people\n${sentences.join('')}`;
}

function conlluLine({ form, lemma, upos, xpos, features }: Word, i: number, words: Word[]): string {
  const pairs = Object.entries(features).map(([name, value]) => `${name}=${value}`);
  const misc = words[i + 1]?.xpos === 'SYM' ? 'SpaceAfter=No' : '_';
  return [i + 1, form, lemma, upos, xpos, pairs.sort().join('|') || '_', '_', '_', '_', misc].join('\t');
}

function clauses([start, end]: number[]): Clause[] {
  const random = new Random(1);
  const byHindi = new Map<string, Clause>();
  while (byHindi.size < SENTENCES) {
    const clause = sampleClause(random);
    const hindi = hindiSentence(clause);
    const words = hindi.split(' ').length;
    if (words >= MIN_WORDS && words <= MAX_WORDS) byHindi.set(hindi, clause);
  }
  // The likeliest sentences are drawn early; shuffling gives every part its share of them.
  return random.shuffle([...byHindi.values()]).slice(start, end);
}
