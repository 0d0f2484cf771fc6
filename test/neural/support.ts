import type { Example } from '../../mt/neural/data/batch.js';
import { END } from '../../mt/neural/data/vocabulary.js';
import { mapValues } from '../../mt/neural/transformer/steps.js';
import { initialWeights } from '../../mt/neural/transformer/weights.js';
import { Random } from '../../mt/random.js';

export const dimensions = {
  layers: 2,
  width: 16,
  heads: 2,
  feedForward: 24,
  embeddingWidths: [11, 2, 3],
  sourceSizes: [13, 6, 7],
  targetSize: 11,
};

/** No matrix is zero, as the output matrices of a new model are, so that every path counts. */
export function randomWeights(seed: number) {
  const random = new Random(seed);
  return mapValues(initialWeights(dimensions, seed), ({ values, shape }) => ({
    values: values.map(() => 0.8 * (random.next() - 0.5)),
    shape,
  }));
}

export function randomExample(random: Random, sourceLength: number, targetLength: number): Example {
  const ids = (size: number, length: number) => [...Array.from({ length }, () => 2 + random.below(size - 2)), END];
  return {
    source: dimensions.sourceSizes.map((size) => ids(size, sourceLength - 1)),
    target: ids(dimensions.targetSize, targetLength - 1),
  };
}

/** The distance between two vectors, as a share of the second's length. */
export function relativeError(found: ArrayLike<number>, expected: ArrayLike<number>) {
  if (found.length !== expected.length) return Infinity;
  return Math.hypot(...Array.from(found, (value, i) => value - expected[i])) / Math.hypot(...Array.from(expected));
}
