import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import { cast, differentiable, gather, matMul, softmax, sumByIds } from '../tensorflow/ops.js';
import type { Precision } from '../tensorflow/binding.js';

interface Labels {
  /** [tokens] */
  ids: Tensor;
  /** [tokens]; each token's share of the loss, and 0 for padding. */
  weights: Tensor;
  smoothing: number;
}

/**
 * The output layer and its loss in one. The value is the plain cross-entropy, from which perplexity follows; the
 * gradient is that of the label-smoothed loss. Logits are the largest tensor of a step, so all but the softmax is done
 * on the far smaller [tokens, width] side: the logits' gradient, softmax minus the smoothed labels, is never formed.
 */
export function crossEntropy(hidden: Tensor, table: Tensor, labels: Labels, precision: Precision): Tensor {
  const { smoothing } = labels;
  const size = table.shape[0];
  const low = (x: Tensor): Tensor => cast(x, precision);
  const full = (x: Tensor): Tensor => cast(x, 'float32');
  return differentiable(
    [hidden, table],
    () => {
      const lowTable = low(table);
      const probabilities = softmax(matMul(low(hidden), lowTable, 'b')); // [tokens, vocabulary]
      const right = tf.add(full(gather(probabilities, labels.ids, 1)), 1e-30); // [tokens]
      const loss = tf.neg(tf.sum(tf.mul(tf.log(right), labels.weights)));
      return [loss, hidden, table, lowTable, probabilities, labels.ids, labels.weights];
    },
    (dy, hidden, table, lowTable, probabilities, ids, weights) => {
      const scale = tf.expandDims(tf.mul(weights, dy), 1); // [tokens, 1]
      const wanted = tf.add(tf.mul(gather(table, ids), 1 - smoothing), tf.mul(tf.mean(table, 0), smoothing));
      const scaled = tf.mul(hidden, scale); // [tokens, width]
      const pulled = tf.add(
        sumByIds(tf.mul(scaled, 1 - smoothing), ids, size),
        tf.mul(tf.sum(scaled, 0), smoothing / size),
      );
      return [
        tf.mul(tf.sub(full(matMul(probabilities, lowTable)), wanted), scale),
        tf.sub(full(matMul(probabilities, low(scaled), 'a')), pulled),
      ];
    },
  );
}
