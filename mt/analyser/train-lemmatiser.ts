import { rank } from '../aggregate.js';
import { Random } from '../random.js';
import { editScript, lemmaFeatures, scriptChoices } from './lemmatiser.js';
import type { EditScript } from './lemmatiser.js';
import type { Lexicon, Reading } from './lexicon.js';
import { Perceptron } from './perceptron.js';
import { WordType } from './word-type.js';

const EPOCHS = 5;
const WEIGHT_BITS = 18;
const MAX_SCRIPTS = 200;

/** Learns to choose an edit script for unseen words, from each reading of the lexicon once. */
export function trainLemmatiser(lexicon: Lexicon<Map<string, Reading[]>>): {
  scripts: EditScript[];
  weights: Int8Array;
} {
  const keyOf = (form: string, lemma: string): string => JSON.stringify(editScript(form, lemma));
  const entries = [...lexicon.entries].map(([form, readings]) => ({
    word: new WordType(form, lexicon),
    readings: readings.filter(([, lemma]) => lemma !== '').map(([tag, lemma]) => ({ tag, key: keyOf(form, lemma) })),
  }));
  // A script that serves one form only is an exception, which the lexicon has.
  const frequent = rank(
    entries.flatMap(({ readings }) =>
      [...new Set(readings.map(({ key }) => key))].map((key): [string, number] => [key, 1]),
    ),
  )
    .filter(([, forms]) => forms > 1)
    .slice(0, MAX_SCRIPTS);
  const keys = [...new Set([keyOf('', ''), ...frequent.map(([key]) => key)])];
  const scripts = keys.map((key): EditScript => JSON.parse(key));

  const examples = entries.flatMap(({ word, readings }) => {
    const choices = scriptChoices(scripts, word.form);
    return readings.map(({ tag, key }) => ({ word, tag, choices, gold: keys.indexOf(key) }));
  });
  const perceptron = new Perceptron(WEIGHT_BITS);
  const random = new Random(1);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { word, tag, choices, gold } of random.shuffle(examples)) {
      perceptron.learn(lemmaFeatures(word, tag, lexicon.tagset), choices, gold);
    }
  }
  return { scripts, weights: perceptron.averaged() };
}
