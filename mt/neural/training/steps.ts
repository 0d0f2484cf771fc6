import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import { trainingFeeds } from '../data/batch.js';
import { END } from '../data/vocabulary.js';
import type { Training } from '../options.js';
import { op } from '../tensorflow/backend.js';
import { reshape } from '../tensorflow/ops.js';
import { XLA } from '../tensorflow/binding.js';
import type { Precision } from '../tensorflow/binding.js';
import { vector } from '../tensorflow/program.js';
import type { Step, Tensors } from '../tensorflow/program.js';
import { causalMask, segmentMask } from '../transformer/masks.js';
import { loadStep, readAll, sourceOf, weightVariables } from '../transformer/steps.js';
import type { Variables } from '../transformer/steps.js';
import { Transformer } from '../transformer/transformer.js';
import { isEmbedding } from '../transformer/weights.js';
import type { Dimensions } from '../transformer/weights.js';
import { crossEntropy } from './cross-entropy.js';
import { createDropout } from './dropout.js';
import { adam, clip, movingAverage, muon, scheduleFeeds } from './optimisers.js';

export type Settings = Pick<Training, 'optimiser' | 'dropout' | 'labelSmoothing' | 'clipNorm' | 'average'> & {
  precision: Precision;
};

export interface TrainingSteps {
  /** The weights and the optimiser's state, in the order in which `save` returns them. */
  state: Variables;
  gradients: Variables;
  steps: Record<'load' | 'backward' | 'accumulate' | 'update' | 'loss' | 'model' | 'save', Step>;
}

/** The decoder's output for every target position of a batch. */
export function forward(model: Transformer, inputs: Tensors, dimensions: Dimensions): Tensor {
  const { target0, targetPositions, targetSegments, sourceSegments } = inputs;
  const encoded = model.encode(sourceOf(inputs, dimensions));
  return model.decode(target0, targetPositions, {
    history: (_, latest) => latest,
    historyMask: causalMask(targetSegments, targetPositions),
    source: (layer) => model.sourceMemory(layer, encoded, sourceSegments),
    sourceMask: segmentMask(targetSegments, sourceSegments),
  }).hidden;
}

/** Everything that training runs on TensorFlow. One update is `backward`, `accumulate` for each further batch, and `update`. */
export function trainingSteps(dimensions: Dimensions, settings: Settings): TrainingSteps {
  const { precision } = settings;
  const [weights, gradients] = [weightVariables(dimensions), weightVariables(dimensions)];
  const byMuon = (name: string): boolean => settings.optimiser === 'muon' && !isEmbedding(name);
  const some = (wanted: boolean): Variables =>
    Object.fromEntries(Object.entries(weights).filter(([name]) => byMuon(name) === wanted));
  const optimisers = [muon(some(true), precision, XLA), adam(some(false))];
  /** What is validated and kept. */
  const model = settings.average ? weightVariables(dimensions) : weights;
  if (settings.average) optimisers.push(movingAverage(weights, model));
  const state: Variables = Object.assign({}, weights, ...optimisers.map((optimiser) => optimiser.state));

  function loss(values: Tensors, inputs: Tensors, dropout?: (x: Tensor) => Tensor): Tensor {
    const hidden = forward(new Transformer(dimensions, values, precision, dropout), inputs, dimensions);
    const ids = reshape(inputs.target1, [-1]);
    const labels = { ids, weights: inputs.labelWeights, smoothing: settings.labelSmoothing };
    return crossEntropy(hidden, values['embedding.target'], labels, precision);
  }

  function backward(inputs: Tensors, store: 'assign' | 'add'): Tensor[] {
    const tokens = tf.maximum(op('Size', [inputs.source0]), op('Size', [inputs.target0]));
    const extent = { tokens, width: dimensions.width, uses: 2 + 5 * dimensions.layers };
    const dropout = createDropout(settings.dropout, inputs.seed, extent, precision);
    const values = readAll(weights);
    const { value, grads } = tf.valueAndGrads(() => loss(values, inputs, dropout))(Object.values(values), tf.scalar(1));
    Object.values(gradients).forEach((gradient, i) => gradient[store](grads[i]));
    return [value];
  }

  function update(schedule: Tensors): Tensor[] {
    const slopes = settings.clipNorm ? clip(readAll(gradients), settings.clipNorm) : readAll(gradients);
    for (const optimiser of optimisers) optimiser.update(slopes, schedule);
    return [];
  }

  const row = [{ source: dimensions.sourceSizes.map(() => [END]), target: [END] }];
  const example = trainingFeeds({ rows: [row, row], lengths: { source: 3, target: 5 } });
  const seeded = { ...example, seed: vector([0, 0]) };
  return {
    state,
    gradients,
    steps: {
      load: loadStep(state),
      backward: { example: seeded, body: (inputs) => backward(inputs, 'assign') },
      accumulate: { example: seeded, body: (inputs) => backward(inputs, 'add') },
      update: { example: scheduleFeeds(1, 0, { weightDecay: 0 }), body: update },
      loss: { example, body: (inputs) => [loss(readAll(model), inputs)] },
      model: { example: {}, body: () => Object.values(readAll(model)) },
      save: { example: {}, body: () => Object.values(readAll(state)) },
    },
  };
}
