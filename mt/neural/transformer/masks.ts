// Several sentences share a row. `segments` numbers them from 1 (0 is padding), and a mask, which is added to the
// attention scores, keeps each token inside its own sentence. Masks are [rows, 1, queries, keys].
import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';

export const BLOCKED = -1e9;

const asQueries = (x: Tensor): Tensor => tf.expandDims(tf.expandDims(x, 1), 3);
const asKeys = (x: Tensor): Tensor => tf.expandDims(tf.expandDims(x, 1), 2);

export function segmentMask(querySegments: Tensor, keySegments: Tensor): Tensor {
  return tf.mul(tf.squaredDifference(asQueries(querySegments), asKeys(keySegments)), BLOCKED);
}

/** Also hides the tokens that come later. */
export function causalMask(segments: Tensor, positions: Tensor): Tensor {
  const ahead = tf.maximum(tf.sub(asKeys(positions), asQueries(positions)), 0);
  return tf.add(segmentMask(segments, segments), tf.mul(ahead, BLOCKED));
}
