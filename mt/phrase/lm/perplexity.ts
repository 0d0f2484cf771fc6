import { InputError } from '../../errors.js';
import { inputName, lineBatches } from '../../io/lines.js';
import type { Input } from '../../io/lines.js';
import { UNKNOWN, Vocabulary } from '../vocabulary.js';
import { LanguageModel } from './language-model.js';
import type { Ngrams } from './ngrams.js';

export interface Perplexity {
  perplexity: number;
  /** Words and sentence ends. The unknown words are among them. */
  tokens: number;
  unknown: number;
}

/** On tokenised text, as it is written. */
export async function perplexityOf(ngrams: Ngrams, input: Input): Promise<Perplexity> {
  const [model, vocabulary] = [new LanguageModel(ngrams), Vocabulary.fromBytes(ngrams.vocabulary)];
  let [total, tokens, unknown] = [0, 0, 0];
  for await (const lines of lineBatches(input)) {
    for (const line of lines) {
      const words = (line.match(/\S+/g) ?? []).map((word) => vocabulary.id(word));
      total += model.sentence(words);
      tokens += words.length + 1;
      unknown += words.filter((word) => word === UNKNOWN).length;
    }
  }
  if (tokens === 0) throw new InputError(`${inputName(input)} is empty`);
  return { perplexity: Math.exp(-total / tokens), tokens, unknown };
}
