import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import type { Training } from '../options.js';
import { op } from '../tensorflow/backend.js';
import { cast, matMul } from '../tensorflow/ops.js';
import type { Precision } from '../tensorflow/binding.js';
import { scalar } from '../tensorflow/program.js';
import type { Feeds, Tensors } from '../tensorflow/program.js';
import { Variable } from '../tensorflow/variable.js';
import { mapValues } from '../transformer/steps.js';
import type { Variables } from '../transformer/steps.js';

interface Optimiser {
  /** What a checkpoint must hold beside the weights; it starts at zero. */
  state: Variables;
  /** Changes the weights in place; `schedule` has the tensors of `scheduleFeeds`. */
  update(gradients: Tensors, schedule: Tensors): void;
}

const [BETA1, BETA2, EPSILON] = [0.9, 0.98, 1e-8];
const MOMENTUM = 0.95;

/** The numbers that change from step to step; `step` counts from 1. */
export function scheduleFeeds(
  step: number,
  rate: number,
  { weightDecay, average = 1 }: Pick<Training, 'weightDecay' | 'average'>,
): Feeds {
  const powers = { beta1Power: scalar(BETA1 ** step), beta2Power: scalar(BETA2 ** step) };
  // Early on the average spans only the last tenth of the updates, so that it soon forgets the initial weights.
  const newest = scalar(Math.max(1 / average, 10 / (step + 9)));
  return { rate: scalar(rate), decay: scalar(rate * weightDecay), newest, ...powers };
}

/** Scales all gradients alike, so that as one vector they are no longer than `limit`. */
export function clip(gradients: Tensors, limit: number): Tensors {
  const halfSquares = Object.values(gradients).map((gradient) => op('L2Loss', [gradient]));
  const excess = tf.mul(tf.sum(tf.stack(halfSquares), 0), 2 / limit ** 2);
  const scale = tf.rsqrt(tf.maximum(excess, 1));
  return mapValues(gradients, (gradient) => tf.mul(gradient, scale));
}

/** Subtracts `rate` times `change`. */
function descend(weight: Variable, rate: Tensor, change: Tensor): void {
  weight.apply('ResourceApplyGradientDescent', [], [rate, change]);
}

function decayWeight(weight: Variable, decay: Tensor): void {
  weight.assign(tf.mul(weight.read(), tf.sub(1, decay)));
}

/** Adam with decoupled weight decay. */
export function adam(weights: Variables): Optimiser {
  const state: Variables = {};
  for (const [name, weight] of Object.entries(weights)) {
    for (const moment of ['mean', 'variance']) state[`${name}/${moment}`] = new Variable(weight.shape);
  }
  return {
    state,
    update(gradients, { rate, decay, beta1Power, beta2Power }) {
      const settings = [beta1Power, beta2Power, rate, ...[BETA1, BETA2, EPSILON].map((value) => tf.scalar(value))];
      for (const [name, weight] of Object.entries(weights)) {
        decayWeight(weight, decay);
        const moments = [state[`${name}/mean`], state[`${name}/variance`]];
        weight.apply('ResourceApplyAdam', moments, [...settings, gradients[name]]);
      }
    },
  };
}

/**
 * Muon: Nesterov momentum, orthogonalised, and scaled to the size of an Adam update. With `stacked`, matrices of one
 * shape are orthogonalised together: one alone leaves most of a GPU idle, while on a CPU it stays in the cache.
 */
export function muon(weights: Variables, precision: Precision, stacked = false): Optimiser {
  const state = Object.fromEntries(
    Object.entries(weights).map(([name, weight]) => [`${name}/momentum`, new Variable(weight.shape)]),
  );
  const groups = Map.groupBy(Object.keys(weights), (name) => (stacked ? weights[name].shape.join() : name));
  function lookAhead(name: string, latest: Tensor): Tensor {
    const momentum = tf.add(tf.mul(state[`${name}/momentum`].read(), MOMENTUM), latest);
    state[`${name}/momentum`].assign(momentum);
    return tf.add(tf.mul(momentum, MOMENTUM), latest);
  }
  return {
    state,
    update(gradients, { rate, decay }) {
      for (const names of groups.values()) {
        const momenta = names.map((name) => lookAhead(name, gradients[name]));
        orthogonalise(momenta, precision).forEach((direction, i) => {
          const weight = weights[names[i]];
          decayWeight(weight, decay);
          descend(weight, tf.mul(rate, 0.2 * Math.sqrt(Math.max(...weight.shape))), direction);
        });
      }
    },
  };
}

/** An exponential moving average of the weights, in `averages`. It must come after the optimisers that change them. */
export function movingAverage(weights: Variables, averages: Variables): Optimiser {
  return {
    state: Object.fromEntries(Object.entries(averages).map(([name, average]) => [`${name}/average`, average])),
    update(_, { newest }) {
      for (const [name, average] of Object.entries(averages))
        descend(average, newest, tf.sub(average.read(), weights[name].read()));
    },
  };
}

/** Brings every singular value of these matrices, all of one shape, near 1, by five quintic Newton-Schulz steps. */
export function orthogonalise(matrices: Tensor[], precision: Precision): Tensor[] {
  const [a, b, c] = [3.4445, -4.775, 2.0315];
  // The iteration runs on x times the fourth root of c, which spares it a slow bfloat16 multiplication by c.
  const unit = c ** -0.25;
  const rows = matrices[0].shape[0];
  const diagonal = (value: number): Tensor =>
    cast(op('Diag', [tf.tensor(new Float32Array(rows).fill(value))]), precision);
  const [aIdentity, bIdentity] = [diagonal(a), diagonal(b * unit ** 2)];
  const scaled = matrices.map((matrix) => {
    const squaredNorm = tf.mul(op('L2Loss', [matrix]), 2 * unit ** 2);
    return cast(tf.mul(matrix, tf.rsqrt(tf.add(squaredNorm, 1e-20))), precision);
  });
  const alone = matrices.length === 1;
  let x = alone ? scaled[0] : tf.stack(scaled);
  for (let i = 0; i < 5; i++) {
    const gram = matMul(x, x, 'b'); // [rows, rows], for each matrix
    x = matMul(tf.add(matMul(gram, tf.add(gram, bIdentity)), aIdentity), x);
  }
  return (alone ? [x] : tf.unstack(x)).map((result) => tf.mul(cast(result, 'float32'), unit));
}
