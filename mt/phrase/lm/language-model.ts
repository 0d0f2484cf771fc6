import { BEGIN, END } from '../vocabulary.js';
import { EMPTY, findChild } from './ngrams.js';
import type { Ngrams } from './ngrams.js';

const CACHE_BITS = 16;

/** Scores words one by one. A state is one number: the longest n-gram that the words so far end in. */
export class LanguageModel {
  /** The state after the word that was scored last. */
  state = EMPTY;
  readonly initial: number;
  /** Recent answers, as four numbers each: state, word, next state and score. A search asks the same many times. */
  private readonly cache = new Int32Array(4 << CACHE_BITS).fill(-1);
  private readonly cachedScores = new Float32Array(this.cache.buffer);

  constructor(private readonly ngrams: Ngrams) {
    this.initial = this.stateOf(BEGIN);
  }

  /** The natural logarithm of the word's probability. */
  score(state: number, word: number): number {
    const { cache } = this;
    const slot = (Math.imul(Math.imul(state, 0x85ebca6b) + word, 0x9e3779b1) >>> (32 - CACHE_BITS)) << 2;
    if (cache[slot] !== state || cache[slot + 1] !== word) this.lookUp(state, word, slot);
    this.state = cache[slot + 2];
    return this.cachedScores[slot + 3];
  }

  /** The score of a whole sentence, with its end. */
  sentence(words: Iterable<number>): number {
    this.state = this.initial;
    let total = 0;
    for (const word of words) total += this.score(this.state, word);
    return total + this.score(this.state, END);
  }

  private lookUp(state: number, word: number, slot: number): void {
    const { ngrams, cache } = this;
    let score = 0;
    let found = word;
    for (let context = state; context !== EMPTY; context = ngrams.suffixes[context]) {
      const child = findChild(ngrams, context, word);
      if (child !== EMPTY) {
        found = child;
        break;
      }
      score += ngrams.backoffs[context];
    }
    cache[slot] = state;
    cache[slot + 1] = word;
    cache[slot + 2] = this.stateOf(found);
    this.cachedScores[slot + 3] = score + ngrams.scores[found];
  }

  private stateOf(ngram: number): number {
    return ngram < this.ngrams.backoffs.length ? ngram : this.ngrams.suffixes[ngram];
  }
}
