import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import { integers, op } from '../tensorflow/backend.js';
import { DataType, OUTSIDE_XLA } from '../tensorflow/binding.js';
import { cast } from '../tensorflow/ops.js';
import type { Precision } from '../tensorflow/binding.js';

/**
 * Returns a dropout function for one step, for up to `uses` tensors of shape [at most `tokens`, `width`]. Its masks
 * depend on `seed` alone, so a resumed run repeats them. Random numbers are slow to draw on a CPU, so one mask is drawn
 * and each use starts a row further down it: no token meets the same row twice.
 */
export function createDropout(
  rate: number,
  seed: Tensor,
  { tokens, width, uses }: { tokens: Tensor; width: number; uses: number },
  precision: Precision,
): (x: Tensor) => Tensor {
  if (rate === 0) return (x) => x;
  const shape = tf.stack([tf.add(tokens, integers(uses)), integers(width)]);
  const types = { dtype: { type: DataType.float32 }, Tseed: { type: DataType.int32 } };
  // XLA would draw other numbers from the same seed.
  const uniform = op('StatelessRandomUniform', [shape, seed], { ...types, ...OUTSIDE_XLA });
  const mask = cast(tf.mul(tf.floor(tf.add(uniform, 1 - rate)), 1 / (1 - rate)), precision);
  let row = 0;
  return (x) => tf.mul(x, op('Slice', [mask, integers([row++, 0]), op('Shape', [x])], { Index: types.Tseed }));
}
