// What a translation is scored by. Workflows import this, so it needs nothing of Node.
import { ORIENTATIONS } from './orientation.js';

/** Each feature with its weight before tuning. The order is that of a feature vector. */
const INITIAL_WEIGHTS = {
  languageModel: 1.4,
  forward: 0.8,
  backward: 0.7,
  forwardLexical: 0.25,
  backwardLexical: 0.7,
  words: 3,
  phrases: -0.3,
  rarity: -1.2,
  distance: -0.1,
  previousMonotone: 1.5,
  previousSwap: 0.8,
  previousDiscontinuous: 1.8,
  nextMonotone: 1,
  nextSwap: 1.2,
  nextDiscontinuous: 2,
  precedence: 0.7,
  adjacency: 0.9,
};

export type Weights = Record<keyof typeof INITIAL_WEIGHTS, number>;

const NAMES = Object.keys(INITIAL_WEIGHTS) as (keyof Weights)[];
export const FEATURES = NAMES.length;
/** Four translation scores start at TRANSLATION, and six orientation scores at ORIENTATION. */
export const [LANGUAGE_MODEL, TRANSLATION, WORDS, PHRASES, RARITY, DISTANCE, ORIENTATION] = (
  ['languageModel', 'forward', 'words', 'phrases', 'rarity', 'distance', 'previousMonotone'] as const
).map((name) => NAMES.indexOf(name));

export const [PRECEDENCE, ADJACENCY] = [NAMES.indexOf('precedence'), NAMES.indexOf('adjacency')];

export const REORDERING_MODELS = ['distance', 'unidirectional', 'bidirectional'] as const;

/** With no models, phrases are translated in order. */
export interface Reordering {
  models: (typeof REORDERING_MODELS)[number][];
  /** The most source words that one jump may pass. */
  limit: number;
  /** Whether a preorderer scores the jumps too. */
  preordered?: boolean;
}

/** For each feature, whether these reordering models use it. */
export function activeFeatures({ models, preordered = false }: Reordering): boolean[] {
  return NAMES.map((name) => {
    if (name === 'distance') return models.includes(name);
    if (name === 'precedence' || name === 'adjacency') return preordered;
    if (name.startsWith('previous') && models.includes('unidirectional')) return true;
    return !/^(previous|next)/.test(name) || models.includes('bidirectional');
  });
}

export function initialWeights(reordering: Reordering): Weights {
  const active = activeFeatures(reordering);
  const weights = weightVector(INITIAL_WEIGHTS).map((weight, i) => (active[i] ? weight : 0));
  // Alone, the distance cost must hold back every jump; and after preordering, the orientations have less to say.
  if (!active[ORIENTATION]) weights[DISTANCE] *= 5;
  if (reordering.preordered) for (let slot = 0; slot < ORIENTATIONS; slot++) weights[ORIENTATION + slot] *= 0.4;
  return nameWeights(weights);
}

export function weightVector(weights: Weights): Float64Array {
  return Float64Array.from(NAMES, (name) => weights[name]);
}

export function nameWeights(vector: Float64Array): Weights {
  return Object.fromEntries(NAMES.map((name, i) => [name, vector[i]])) as Weights;
}

export function dot(weights: Float64Array, features: ArrayLike<number>, at = 0): number {
  let total = 0;
  for (let i = 0; i < weights.length; i++) total += weights[i] * features[at + i];
  return total;
}
