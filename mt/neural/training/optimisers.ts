import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import { op } from '../tensorflow/backend.js';
import { cast, matMul } from '../tensorflow/ops.js';
import type { Precision } from '../tensorflow/ops.js';
import { scalar } from '../tensorflow/program.js';
import type { Feeds, Tensors } from '../tensorflow/program.js';
import { Variable } from '../tensorflow/variable.js';

export interface Parameter {
  name: string;
  weight: Variable;
  gradient: Variable;
}

export interface Optimiser {
  /** What a checkpoint must hold beside the weights; it starts at zero. */
  state: Record<string, Variable>;
  /** Changes the weights in place; `schedule` has the tensors of `scheduleFeeds`. */
  update(schedule: Tensors): void;
}

const [BETA1, BETA2, EPSILON] = [0.9, 0.98, 1e-8];
const MOMENTUM = 0.95;

/** The numbers that change from step to step; `step` counts from 1. */
export function scheduleFeeds(step: number, rate: number, weightDecay: number): Feeds {
  const powers = { beta1Power: scalar(BETA1 ** step), beta2Power: scalar(BETA2 ** step) };
  return { rate: scalar(rate), decay: scalar(rate * weightDecay), ...powers };
}

/** Subtracts `rate` times `change`. */
function descend(weight: Variable, rate: Tensor, change: Tensor): void {
  weight.apply('ResourceApplyGradientDescent', [], [rate, change]);
}

function decayWeight(weight: Variable, decay: Tensor): void {
  weight.assign(tf.mul(weight.read(), tf.sub(1, decay)));
}

/** Adam with decoupled weight decay. */
export function adam(parameters: Parameter[]): Optimiser {
  const state: Record<string, Variable> = {};
  for (const { name, weight } of parameters) {
    for (const moment of ['mean', 'variance']) state[`${name}/${moment}`] = new Variable(weight.shape);
  }
  return {
    state,
    update({ rate, decay, beta1Power, beta2Power }) {
      const settings = [beta1Power, beta2Power, rate, ...[BETA1, BETA2, EPSILON].map((value) => tf.scalar(value))];
      for (const { name, weight, gradient } of parameters) {
        decayWeight(weight, decay);
        const moments = [state[`${name}/mean`], state[`${name}/variance`]];
        weight.apply('ResourceApplyAdam', moments, [...settings, gradient.read()]);
      }
    },
  };
}

/** Muon: Nesterov momentum, orthogonalised, and scaled to the size of an Adam update. */
export function muon(parameters: Parameter[], precision: Precision): Optimiser {
  const state = Object.fromEntries(
    parameters.map(({ name, weight }) => [`${name}/momentum`, new Variable(weight.shape)]),
  );
  return {
    state,
    update({ rate, decay }) {
      for (const { name, weight, gradient } of parameters) {
        const latest = gradient.read();
        const momentum = tf.add(tf.mul(state[`${name}/momentum`].read(), MOMENTUM), latest);
        state[`${name}/momentum`].assign(momentum);
        const direction = orthogonalise(tf.add(tf.mul(momentum, MOMENTUM), latest), precision);
        decayWeight(weight, decay);
        descend(weight, tf.mul(rate, 0.2 * Math.sqrt(Math.max(...weight.shape))), direction);
      }
    },
  };
}

/** Brings every singular value near 1, by five steps of the quintic Newton-Schulz iteration. */
export function orthogonalise(matrix: Tensor, precision: Precision): Tensor {
  const [a, b, c] = [3.4445, -4.775, 2.0315];
  const rows = matrix.shape[0];
  const diagonal = (value: number): Tensor =>
    cast(op('Diag', [tf.tensor(new Float32Array(rows).fill(value))]), precision);
  const [aIdentity, bIdentity] = [diagonal(a), diagonal(b)];
  const squaredNorm = tf.mul(op('L2Loss', [matrix]), 2);
  let x = cast(tf.mul(matrix, tf.rsqrt(tf.add(squaredNorm, 1e-20))), precision);
  for (let i = 0; i < 5; i++) {
    const gram = matMul(x, x, 'b'); // [rows, rows]
    x = matMul(tf.add(matMul(gram, tf.add(tf.mul(gram, c), bIdentity)), aIdentity), x);
  }
  return cast(x, 'float32');
}
