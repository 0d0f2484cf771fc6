import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import { trainingFeeds } from '../data/batch.js';
import { END } from '../data/vocabulary.js';
import type { Training } from '../options.js';
import { op } from '../tensorflow/backend.js';
import { reshape } from '../tensorflow/ops.js';
import type { Precision } from '../tensorflow/ops.js';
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
import { adam, muon, scheduleFeeds } from './optimisers.js';

export type Settings = Pick<Training, 'optimiser' | 'dropout' | 'labelSmoothing'> & { precision: Precision };

export interface TrainingSteps {
  /** The weights and the optimiser's state, in the order in which `save` returns them. */
  state: Variables;
  gradients: Variables;
  steps: Record<'load' | 'backward' | 'update' | 'loss' | 'save', Step>;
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
    sourceGrid: target0,
  }).hidden;
}

/** Everything that training runs on TensorFlow. One update is `backward` and then `update`. */
export function trainingSteps(dimensions: Dimensions, settings: Settings): TrainingSteps {
  const { precision } = settings;
  const [weights, gradients] = [weightVariables(dimensions), weightVariables(dimensions)];
  const parameters = Object.keys(weights).map((name) => ({ name, weight: weights[name], gradient: gradients[name] }));
  const byMuon = parameters.filter(({ name }) => settings.optimiser === 'muon' && !isEmbedding(name));
  const optimisers = [muon(byMuon, precision), adam(parameters.filter((parameter) => !byMuon.includes(parameter)))];
  const state: Variables = Object.assign({}, weights, ...optimisers.map((optimiser) => optimiser.state));

  function loss(values: Tensors, inputs: Tensors, dropout?: (x: Tensor) => Tensor): Tensor {
    const hidden = forward(new Transformer(dimensions, values, precision, dropout), inputs, dimensions);
    const ids = reshape(inputs.target1, [-1]);
    const labels = { ids, weights: inputs.labelWeights, smoothing: settings.labelSmoothing };
    return crossEntropy(hidden, values['embedding.target'], labels, precision);
  }

  function backward(inputs: Tensors): Tensor[] {
    const tokens = tf.maximum(op('Size', [inputs.source0]), op('Size', [inputs.target0]));
    const extent = { tokens, width: dimensions.width, uses: 2 + 5 * dimensions.layers };
    const dropout = createDropout(settings.dropout, inputs.seed, extent, precision);
    const values = readAll(weights);
    const { value, grads } = tf.valueAndGrads(() => loss(values, inputs, dropout))(Object.values(values), tf.scalar(1));
    parameters.forEach(({ gradient }, i) => gradient.assign(grads[i]));
    return [value];
  }

  function update(schedule: Tensors): Tensor[] {
    for (const optimiser of optimisers) optimiser.update(schedule);
    return [];
  }

  const row = [{ source: dimensions.sourceSizes.map(() => [END]), target: [END] }];
  const example = trainingFeeds([row, row], { source: 3, target: 5 }).feeds;
  return {
    state,
    gradients,
    steps: {
      load: loadStep(state),
      backward: { example: { ...example, seed: vector([0, 0]) }, body: backward },
      update: { example: scheduleFeeds(1, 0, 0), body: update },
      loss: { example, body: (inputs) => [loss(readAll(weights), inputs)] },
      save: { example: {}, body: () => Object.values(readAll(state)) },
    },
  };
}
