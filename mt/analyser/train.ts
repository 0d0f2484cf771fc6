import { setImmediate } from 'node:timers/promises';
import { rank } from '../aggregate.js';
import { InputError } from '../errors.js';
import { inputName } from '../io/lines.js';
import type { Input } from '../io/lines.js';
import type { Progress } from '../progress.js';
import { Random } from '../random.js';
import { language } from '../text/languages.js';
import type { LanguageCode } from '../text/languages.js';
import { Analyser } from './analyser.js';
import { hasLemma } from './analysis.js';
import type { Sentence, Word } from './analysis.js';
import { learnGuesses, Lexicon, packEntries } from './lexicon.js';
import type { Reading } from './lexicon.js';
import { Perceptron } from './perceptron.js';
import { sampleSentences } from './sample.js';
import { tagMorphology } from './morph-tagger.js';
import { BOUNDARY, pad } from './padding.js';
import { learnPos } from './pos-tagger.js';
import { Tagset } from './tagset.js';
import type { Tag } from './tagset.js';
import { trainLemmatiser } from './train-lemmatiser.js';
import { WordType } from './word-type.js';

/** Larger input is sampled. This is more than the Hindi and English treebanks hold. */
export const MAX_SENTENCES = 25_000;
const MAX_WEIGHT_BITS = 22;
const MAX_PARTS_OF_SPEECH = 500;
const EPOCHS = 20;
const EPOCHS_PER_RESTART = 10;
/** Morphology is learned sooner than parts of speech. */
const MORPHOLOGY_EPOCHS = 5;
const FOLDS = 20;

/** A word of the treebank, with its reading in the lexicon. */
interface Token {
  form: string;
  reading: Reading;
}

/** A padded sentence with its right answers. */
interface Example {
  words: WordType[];
  poses: number[];
  tags: number[];
}

/** Trains an analyser on treebanks or other annotated text. Progress is in passes over the sentences. */
export async function trainAnalyser(treebanks: Input[], lang: LanguageCode, progress?: Progress): Promise<Analyser> {
  const sentences = await sampleSentences(treebanks, lang, MAX_SENTENCES);
  checkTreebank(sentences.flat(), lang, treebanks.map(inputName).join(', '));
  const { lexicon, tokens } = buildLexicon(sentences);
  const examples = jackknife(tokens, lexicon);

  const size = tokens.reduce((sum, { length }) => sum + length, 0);
  // Several weights for each word of the treebank, so that few features collide.
  const bits = Math.min(MAX_WEIGHT_BITS, Math.max(14, Math.ceil(Math.log2(size)) + 3));
  const [pos, morphology] = [new Perceptron(bits), new Perceptron(bits - 2)];
  const random = new Random(1);
  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    random.shuffle(examples);
    if (epoch % EPOCHS_PER_RESTART === 1) pos.restart();
    for (const { words, poses } of examples) learnPos(words, poses, pos);
    for (const { words, poses, tags } of epoch <= MORPHOLOGY_EPOCHS ? examples : []) {
      tagMorphology(words, poses, (features, choices, i) => morphology.learn(features, choices, tags[i]));
    }
    progress?.(epoch, EPOCHS);
    // Lets the report of progress leave the process.
    await setImmediate();
  }
  const { scripts, weights } = trainLemmatiser(lexicon);
  return new Analyser({
    lang,
    tags: lexicon.tagset.tags,
    ...packEntries(lexicon.entries),
    guesses: lexicon.guesses,
    scripts,
    weights: [pos.averaged(), morphology.averaged(), weights],
  });
}

function checkTreebank(words: Word[], lang: LanguageCode, files: string): void {
  if (words.length === 0) throw new InputError(`${files}: found no annotated word`);
  const { script, name } = language(lang);
  const spelt = words.filter(({ form }) => /\p{L}/u.test(form));
  if (spelt.filter(({ form }) => script.test(form)).length * 2 < spelt.length) {
    throw new InputError(`${files}: most words are not in the script of ${name}; is "${lang}" the right language?`);
  }
  const { size } = new Set(words.map(({ pos }) => pos));
  if (size > MAX_PARTS_OF_SPEECH) {
    throw new InputError(
      `${files}: ${size} parts of speech, where the limit is ${MAX_PARTS_OF_SPEECH}; are the columns in order?`,
    );
  }
}

function buildLexicon(sentences: Sentence[]): { lexicon: Lexicon<Map<string, Reading[]>>; tokens: Token[][] } {
  const keyOf = ({ pos, morph }: Word): string => `${pos} ${morph}`;
  // Frequent tags get small numbers, which keeps the weights that are read most close together.
  const keys = rank(sentences.flat().map((word) => [keyOf(word), 1])).map(([key]) => key);
  const ids = new Map(keys.map((key, id) => [key, id]));
  const entries = new Map<string, Reading[]>();
  const enter = (word: Word): Token => {
    const [tag, lemma] = [ids.get(keyOf(word)) as number, hasLemma(word) ? word.lemma : ''];
    const readings = entries.getOrInsert(word.form, []);
    let reading = readings.find((other) => other[0] === tag && other[1] === lemma);
    if (!reading) readings.push((reading = [tag, lemma, 0]));
    reading[2]++;
    return { form: word.form, reading };
  };
  const tokens = sentences.map((words) => words.map(enter));
  const tagset = new Tagset(keys.map((key) => key.split(' ') as Tag));
  return { lexicon: new Lexicon(tagset, entries, learnGuesses(entries, tagset)), tokens };
}

/**
 * Describes each stretch of the treebank by a lexicon that lacks it. The classifiers then meet unseen words and
 * incomplete entries as often as they will in new text, and learn how far to trust the lexicon.
 */
function jackknife(sentences: Token[][], lexicon: Lexicon): Example[] {
  const boundary = new WordType('', lexicon);
  const examples: Example[] = [];
  const foldSize = Math.ceil(sentences.length / FOLDS);
  for (let start = 0; start < sentences.length; start += foldSize) {
    const fold = sentences.slice(start, start + foldSize);
    const tokens = fold.flat();
    for (const { reading } of tokens) reading[2]--;
    const forms = [...new Set(tokens.map(({ form }) => form))];
    const types = new Map(forms.map((form) => [form, new WordType(form, lexicon)]));
    for (const { reading } of tokens) reading[2]++;
    for (const sentence of fold) {
      const tags = sentence.map(({ reading }) => reading[0]);
      examples.push({
        words: pad(
          sentence.map(({ form }) => types.get(form) as WordType),
          boundary,
        ),
        poses: pad(
          tags.map((tag) => lexicon.tagset.posOf[tag]),
          BOUNDARY,
        ),
        tags: pad(tags, BOUNDARY),
      });
    }
  }
  return examples;
}
