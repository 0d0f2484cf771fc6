// Differentiable operations on TensorFlow's fused kernels. None of them fixes the size of a batch.
import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import { convert, execute, integers, op, typeOf } from './backend.js';
import { DataType } from './binding.js';
import type { Precision } from './binding.js';

/** `forward` returns its value and what `backward` needs; `backward` returns one gradient per input. */
export function differentiable(
  inputs: Tensor[],
  forward: () => [value: Tensor, ...saved: Tensor[]],
  backward: (dy: Tensor, ...saved: Tensor[]) => Tensor[],
): Tensor {
  return tf.customGrad((...args) => {
    const [value, ...saved] = forward();
    (args.at(-1) as tf.GradSaveFunc)(saved);
    return { value, gradFunc: (dy: Tensor, kept: Tensor[]) => backward(dy, ...kept) };
  })(...inputs);
}

export function cast(x: Tensor, precision: Precision): Tensor {
  const from = typeOf(x);
  return differentiable(
    [x],
    () => [convert(x, { type: DataType[precision] })],
    (dy) => [convert(dy, from)],
  );
}

/** Reshapes to the sizes that `grid` has when the step runs, followed by `tail`. */
export function reshape(x: Tensor, tail: number[], grid?: Tensor): Tensor {
  return differentiable(
    [x],
    () => {
      const shape = grid ? tf.concat([op('Shape', [grid]), integers(tail)]) : integers(tail);
      return [op('Reshape', [x, shape]), op('Shape', [x])];
    },
    (dy, shape) => [op('Reshape', [dy, shape])],
  );
}

function product(a: Tensor, b: Tensor, transposeA: boolean, transposeB: boolean): Tensor {
  return a.rank === 2
    ? op('MatMul', [a, b], { transpose_a: transposeA, transpose_b: transposeB })
    : op('BatchMatMulV2', [a, b], { adj_x: transposeA, adj_y: transposeB });
}

/** a·b over the last two axes, or a·bᵀ, or aᵀ·b. */
export function matMul(a: Tensor, b: Tensor, transpose?: 'a' | 'b'): Tensor {
  return differentiable(
    [a, b],
    () => [product(a, b, transpose === 'a', transpose === 'b'), a, b],
    (dy, a, b) => [
      transpose === 'a' ? product(b, dy, false, true) : product(dy, b, false, transpose !== 'b'),
      transpose === 'b' ? product(dy, a, true, false) : product(a, dy, transpose !== 'a', false),
    ],
  );
}

/** Adds up the rows of `values` that have the same id, into `count` rows. */
export function sumByIds(values: Tensor, ids: Tensor, count: number): Tensor {
  return op('UnsortedSegmentSum', [values, ids, integers(count)], { Tindices: typeOf(ids) });
}

/** The rows of `table` that `ids` name; with `batchDims` 1, each row's own column. */
export function gather(table: Tensor, ids: Tensor, batchDims = 0): Tensor {
  const attributes = { Tparams: typeOf(table), Tindices: typeOf(ids), Taxis: typeOf(ids), batch_dims: batchDims };
  const rows = table.shape[0];
  return differentiable(
    [table],
    () => [execute('GatherV2', [table, ids, integers(batchDims)], attributes)[0], ids],
    (dy, ids) => [sumByIds(dy, ids, rows)],
  );
}

export function relu(x: Tensor): Tensor {
  return differentiable(
    [x],
    () => {
      const y = op('Relu', [x]);
      return [y, y];
    },
    (dy, y) => [op('ReluGrad', [dy, y])],
  );
}

/** Over the last axis. */
export function softmax(x: Tensor): Tensor {
  return differentiable(
    [x],
    () => {
      const y = op('Softmax', [x]);
      return [y, y];
    },
    (dy, y) => [tf.mul(y, tf.sub(dy, tf.sum(cast(tf.mul(dy, y), 'float32'), -1, true)))],
  );
}

/** Scales each row to a root mean square of 1. */
export function rmsNorm(x: Tensor): Tensor {
  return differentiable(
    [x],
    () => {
      const scale = tf.rsqrt(tf.add(tf.mean(tf.square(x), -1, true), 1e-6));
      const y = tf.mul(x, scale);
      return [y, y, scale];
    },
    (dy, y, scale) => [tf.mul(tf.sub(dy, tf.mul(y, tf.mean(tf.mul(dy, y), -1, true))), scale)],
  );
}

/** The `k` largest values of each row, and their columns. */
export function topK(x: Tensor, k: Tensor): Tensor[] {
  return execute('TopKV2', [x, k], { T: typeOf(x) }, 2);
}
