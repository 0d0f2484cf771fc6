// Gradients of the TF.js kernels that the loss passes through. TF.js's own are not in its Node build, and they assume
// fixed sizes. An operand that is broadcast is a constant in our model, so no gradient is summed back over it.
import * as tf from '@tensorflow/tfjs-core';

tf.registerGradient({ kernelName: tf.Add, gradFunc: (dy) => ({ a: () => dy as tf.Tensor, b: () => dy as tf.Tensor }) });

tf.registerGradient({
  kernelName: tf.Multiply,
  inputsToSave: ['a', 'b'],
  gradFunc: (dy, [a, b]) => ({ a: () => tf.mul(dy as tf.Tensor, b), b: () => tf.mul(dy as tf.Tensor, a) }),
});

tf.registerGradient({
  kernelName: tf.Transpose,
  gradFunc: (dy, _, { perm }) => ({
    x: () => tf.transpose(dy as tf.Tensor, tf.backend_util.getUndoAxesPermutation(perm as number[])),
  }),
});

tf.registerGradient({
  kernelName: tf.Concat,
  saveAllInputs: true,
  gradFunc: (dy, parts, attrs) => {
    const axis = attrs.axis as number;
    const sizes = parts.map(({ shape }) => shape.at(axis) as number);
    return Object.fromEntries(tf.split(dy as tf.Tensor, sizes, axis).map((piece, i) => [i, () => piece]));
  },
});
