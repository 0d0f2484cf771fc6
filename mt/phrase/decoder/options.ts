import { withRoom } from '../../io/shared.js';
import { dot, FEATURES, LANGUAGE_MODEL, ORIENTATION, PHRASES, RARITY, TRANSLATION, WORDS } from '../features.js';
import type { LanguageModel } from '../lm/language-model.js';
import { EMPTY } from '../lm/ngrams.js';
import { NEXT, ORIENTATIONS, PREVIOUS } from '../orientation.js';
import {
  COUNT,
  LAST,
  LENGTH,
  ORIENTATION_SCORES,
  ORIENTATION_STEP,
  RECORD,
  SCORE_STEP,
  SCORES,
} from '../table/table.js';
import type { Tables } from './tables.js';

/** The pair of an option that copies its source word. */
export const VERBATIM = -1;
/** So large that a word is copied only where no phrase covers it. It is no feature, since it is not tuned. */
export const VERBATIM_COST = 100;
const UNIFORM = Math.log(1 / 3);

/** Adds the features that a pair has wherever it stands. */
export function addPairFeatures({ table: { records } }: Tables, pair: number, features: Float64Array): void {
  features[PHRASES]++;
  features[WORDS] += pair === VERBATIM ? 1 : records[pair * RECORD + LENGTH] & ~LAST;
  if (pair === VERBATIM) return;
  features[RARITY] += 1 / records[pair * RECORD + COUNT];
  for (let i = SCORES; i < ORIENTATION_SCORES; i++) {
    features[TRANSLATION + i - SCORES] += SCORE_STEP * records[pair * RECORD + i];
  }
}

export function orientationScore({ table: { records } }: Tables, pair: number, slot: number): number {
  return pair === VERBATIM ? UNIFORM : ORIENTATION_STEP * records[pair * RECORD + ORIENTATION_SCORES + slot];
}

/** An option's whole numbers: its pair, and where its words are. */
export const [PAIR, FROM, TO, INTEGERS] = [0, 1, 2, 3];
/**
 * Its weighted scores: the pair's own; the best that its next neighbour can bring; both of those with the language
 * model's, out of context; that with the best that its previous neighbour can bring; and one for each orientation.
 */
export const [SCORE, BEST_NEXT, ESTIMATE, BEST_CASE, ORIENTED] = [0, 1, 2, 3, 4];
export const FIGURES = ORIENTED + ORIENTATIONS;

/** A source phrase's options, best first. */
export type Choices = Int32Array;

/** The ways to translate source phrases, scored once and kept from sentence to sentence. */
export class Options {
  size = 0;
  integers = new Int32Array(0);
  figures = new Float64Array(0);
  /** By word of an option: its id in the language model, the state after it out of context, and the score from there. */
  words = new Int32Array(0);
  private states = new Int32Array(0);
  private rests = new Float64Array(0);
  private wordCount = 0;
  private readonly known = new Map<number, Choices>();
  private readonly features = new Float64Array(FEATURES);

  constructor(
    private readonly tables: Tables,
    private readonly languageModel: LanguageModel,
    private readonly weights: Float64Array,
    readonly limit: number,
  ) {}

  /** Of the source phrase whose first pair this is. */
  ofPhrase(first: number): Choices {
    const known = this.known.get(first);
    if (known) return known;
    const { records, positions, targetText } = this.tables.table;
    const options: number[] = [];
    for (let pair = first, length = 0; length < LAST; pair++) {
      length = records[pair * RECORD + LENGTH];
      const from = this.reserve(length & ~LAST);
      for (let at = from, p = positions[pair]; at < this.wordCount; at++) {
        this.words[at] = this.tables.modelWords[targetText[p++]];
      }
      options.push(this.add(pair, from));
    }
    options.sort((a, b) => this.figures[b * FIGURES + BEST_CASE] - this.figures[a * FIGURES + BEST_CASE]);
    const choices = Int32Array.from(options.slice(0, this.limit));
    this.known.set(first, choices);
    return choices;
  }

  /** Of a word that is copied, given its id in the language model. */
  ofVerbatim(word: number): Choices {
    const from = this.reserve(1);
    this.words[from] = word;
    return Int32Array.of(this.add(VERBATIM, from));
  }

  /** The language model's score of an option's words after `state`; it leaves the model in the state after them. */
  scoreWords(option: number, state: number): number {
    const { languageModel, words, states } = this;
    const to = this.integers[option * INTEGERS + TO];
    let score = 0;
    for (let at = this.integers[option * INTEGERS + FROM]; at < to; at++) {
      score += languageModel.score(state, words[at]);
      state = languageModel.state;
      // From here on, the context makes no difference.
      if (state === states[at]) {
        languageModel.state = states[to - 1];
        return score + this.rests[at];
      }
    }
    return score;
  }

  private reserve(length: number): number {
    const to = (this.wordCount += length);
    if (to > this.words.length) {
      [this.words, this.states, this.rests] = [
        withRoom(this.words, to),
        withRoom(this.states, to),
        withRoom(this.rests, to),
      ];
    }
    return to - length;
  }

  private add(pair: number, from: number): number {
    const { languageModel, weights, words, states, rests, wordCount: to } = this;
    const option = this.size++;
    const integers = (this.integers = withRoom(this.integers, this.size * INTEGERS));
    const figures = (this.figures = withRoom(this.figures, this.size * FIGURES));
    let total = 0;
    for (let at = from, state = EMPTY; at < to; at++) {
      rests[at] = total += languageModel.score(state, words[at]);
      states[at] = state = languageModel.state;
    }
    for (let at = from; at < to; at++) rests[at] = total - rests[at];
    integers[option * INTEGERS + PAIR] = pair;
    integers[option * INTEGERS + FROM] = from;
    integers[option * INTEGERS + TO] = to;
    addPairFeatures(this.tables, pair, this.features.fill(0));
    const score = dot(weights, this.features) - (pair === VERBATIM ? VERBATIM_COST : 0);
    const at = option * FIGURES;
    for (let slot = 0; slot < ORIENTATIONS; slot++) {
      figures[at + ORIENTED + slot] = weights[ORIENTATION + slot] * orientationScore(this.tables, pair, slot);
    }
    const best = (side: number): number => Math.max(figures[side], figures[side + 1], figures[side + 2]);
    figures[at + SCORE] = score;
    figures[at + BEST_NEXT] = best(at + ORIENTED + NEXT);
    figures[at + ESTIMATE] = score + figures[at + BEST_NEXT] + weights[LANGUAGE_MODEL] * total;
    figures[at + BEST_CASE] = figures[at + ESTIMATE] + best(at + ORIENTED + PREVIOUS);
    return option;
  }
}
