import { InputError } from '../../errors.js';
import { inputName } from '../../io/lines.js';
import type { Input } from '../../io/lines.js';
import { readText } from '../read-text.js';
import type { Text } from '../text.js';
import { FIRST_WORD, UNKNOWN, Vocabulary } from '../vocabulary.js';
import { LanguageModel } from './language-model.js';
import type { Ngrams } from './ngrams.js';
import { readArpa } from './read-arpa.js';

export interface Perplexity {
  perplexity: number;
  /** Words and sentence ends. The unknown words are among them. */
  tokens: number;
  unknown: number;
}

/**
 * On tokenised text, as it is written. `model` may be the path of an ARPA file, whose n-grams are then left out if the
 * text cannot use them.
 */
export async function perplexityOf(model: Ngrams | string, input: Input): Promise<Perplexity> {
  const { text, vocabulary } = await readText(input, 'keep');
  let words: Int32Array | undefined;
  function idsIn(known: Vocabulary): Int32Array {
    const ids = vocabulary.words.map((word, id) => (id < FIRST_WORD ? id : known.id(word)));
    return (words = text.words.map((word) => ids[word]));
  }
  const ngrams = typeof model === 'string' ? await readArpa(model, idsIn) : model;
  if (text.words.length === 0) throw new InputError(`${inputName(input)} is empty`);
  words ??= idsIn(Vocabulary.fromBytes(ngrams.vocabulary));
  return measure(new LanguageModel(ngrams), { ...text, words });
}

function measure(model: LanguageModel, { words, starts }: Text): Perplexity {
  const sentences = starts.length - 1;
  let [total, unknown] = [0, 0];
  for (let s = 0; s < sentences; s++) total += model.sentence(words.subarray(starts[s] + 1, starts[s + 1] - 1));
  for (let p = 0; p < words.length; p++) if (words[p] === UNKNOWN) unknown++;
  const tokens = words.length - sentences;
  return { perplexity: Math.exp(-total / tokens), tokens, unknown };
}
