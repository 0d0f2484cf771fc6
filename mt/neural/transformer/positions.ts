import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import { cast, matMul, reshape } from '../tensorflow/ops.js';
import type { Precision } from '../tensorflow/binding.js';

/** Position times frequency, where columns 2i and 2i+1 share the i-th frequency. */
function angles(positions: Tensor, width: number): Tensor {
  const frequencies = Float32Array.from({ length: width }, (_, i) => 10_000 ** (-(i - (i % 2)) / width));
  return matMul(reshape(positions, [-1, 1]), tf.tensor(frequencies, [1, width])); // [tokens, width]
}

/** The sines and cosines that are added to embeddings. */
export function sinusoids(positions: Tensor, width: number): Tensor {
  const phases = Float32Array.from({ length: width }, (_, i) => ((i % 2) * Math.PI) / 2);
  return tf.sin(tf.add(angles(positions, width), tf.tensor(phases))); // [tokens, width]
}

/** Rotary positions: returns a function that turns each pair of columns of a [tokens, width] tensor by its angle. */
export function rotary(positions: Tensor, width: number, heads: number, precision: Precision): (x: Tensor) => Tensor {
  const size = width / heads;
  const turns = angles(positions, size);
  const [cos, sin] = [tf.cos(turns), tf.sin(turns)].map((x) => tf.tile(cast(x, precision), [1, heads]));
  // (a, b) becomes (-b, a). As a matrix product this is several times faster than slicing and joining.
  const quarterTurn = new Float32Array(size * size);
  for (let i = 0; i < size; i++) quarterTurn[i * size + (i ^ 1)] = i % 2 ? -1 : 1;
  const matrix = cast(tf.tensor(quarterTurn, [size, size]), precision);
  return (x) => tf.add(tf.mul(x, cos), tf.mul(reshape(matMul(reshape(x, [-1, size]), matrix), [-1, width]), sin));
}
