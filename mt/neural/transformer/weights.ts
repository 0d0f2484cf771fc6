import { Random } from '../../random.js';
import type { Architecture } from '../options.js';
import type { Feeds } from '../tensorflow/program.js';

/** An architecture with the sizes of its vocabularies: all that the weights' shapes depend on. */
export interface Dimensions extends Architecture {
  /** The token's vocabulary, then its factors'. */
  sourceSizes: number[];
  targetSize: number;
}

export function isEmbedding(name: string): boolean {
  return name.startsWith('embedding.');
}

/** Every matrix of the model, by name. There are no biases or gains, and the output layer is `embedding.target`. */
export function weightShapes(dimensions: Dimensions): Record<string, [number, number]> {
  const { layers, width, feedForward, embeddingWidths, sourceSizes, targetSize } = dimensions;
  const shapes: Record<string, [number, number]> = { 'embedding.target': [targetSize, width] };
  sourceSizes.forEach((size, f) => (shapes[`embedding.source.${f}`] = [size, embeddingWidths[f]]));
  for (let layer = 0; layer < layers; layer++) {
    for (const block of [`encoder.${layer}.self`, `decoder.${layer}.self`, `decoder.${layer}.cross`]) {
      for (const part of ['query', 'key', 'value', 'output']) shapes[`${block}.${part}`] = [width, width];
    }
    // The output matrix is kept transposed, since Muon's work is least on a matrix that is wider than tall.
    for (const block of [`encoder.${layer}.feedForward`, `decoder.${layer}.feedForward`]) {
      for (const part of ['input', 'output']) shapes[`${block}.${part}`] = [width, feedForward];
    }
  }
  return shapes;
}

/** Uniform with variance 1/width, but output matrices start at zero, so that each block starts as the identity. */
export function initialWeights(dimensions: Dimensions, seed: number): Feeds {
  const random = new Random(seed);
  const limit = Math.sqrt(3 / dimensions.width);
  const weights: Feeds = {};
  for (const [name, shape] of Object.entries(weightShapes(dimensions))) {
    const values = new Float32Array(shape[0] * shape[1]);
    if (!name.endsWith('.output')) for (let i = 0; i < values.length; i++) values[i] = (2 * random.next() - 1) * limit;
    weights[name] = { values, shape };
  }
  return weights;
}
