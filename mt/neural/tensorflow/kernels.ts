// The TF.js kernels that the model and the optimisers use, each as the TensorFlow operation that computes it.
import * as tf from '@tensorflow/tfjs-core';
import { BACKEND, backend, convert, execute, integers, native, op, typeOf } from './backend.js';
import { DataType } from './binding.js';

type Inputs = Record<string, tf.Tensor>;

function kernel<A>(kernelName: string, compute: (inputs: Inputs, attrs: A) => tf.Tensor | tf.Tensor[]): void {
  tf.registerKernel({
    kernelName,
    backendName: BACKEND,
    // The engine makes its own tensors of what a kernel returns, so the data has to outlive the kernel's scope.
    kernelFunc: ({ inputs, attrs }) => {
      let results: tf.TensorInfo[] = [];
      let several = false;
      tf.tidy(() => {
        const computed = compute(inputs as Inputs, attrs as A);
        several = Array.isArray(computed);
        results = [computed].flat().map(({ dataId, shape, dtype }) => ({ dataId, shape, dtype }));
        for (const result of results) backend.incRef(native(result));
      });
      return several ? results : results[0];
    },
  });
}

const list = (inputs: Inputs): tf.Tensor[] => Object.values(inputs);

for (const [name, operation] of Object.entries({
  [tf.Add]: 'AddV2',
  [tf.Sub]: 'Sub',
  [tf.Multiply]: 'Mul',
  [tf.Maximum]: 'Maximum',
  [tf.SquaredDifference]: 'SquaredDifference',
})) {
  // As under PyTorch's autocast, a float32 constant takes the type of the bfloat16 tensor that it meets.
  kernel(name, ({ a, b }) => {
    const type = typeOf(native(a).dtype === DataType.bfloat16 ? a : b);
    return op(operation, [convert(a, type), convert(b, type)]);
  });
}

for (const name of [tf.Log, tf.Neg, tf.Rsqrt, tf.Sin, tf.Cos, tf.Floor, tf.Square]) {
  kernel(name, ({ x }) => op(name, [x]));
}

for (const name of [tf.Sum, tf.Mean]) {
  kernel<tf.SumAttrs>(name, ({ x }, { axis, keepDims }) =>
    op(name, [x, integers(tf.util.parseAxisParam(axis, x.shape))], { keep_dims: keepDims }),
  );
}

kernel(tf.Identity, ({ x }) => convert(x, typeOf(x)));
kernel<tf.ExpandDimsAttrs>(tf.ExpandDims, ({ input }, { dim }) => op('ExpandDims', [input, integers(dim)]));
kernel<tf.TransposeAttrs>(tf.Transpose, ({ x }, { perm }) => op('Transpose', [x, integers(perm)]));
kernel<tf.TileAttrs>(tf.Tile, ({ x }, { reps }) => op('Tile', [x, integers(reps)]));
kernel<tf.ConcatAttrs>(tf.Concat, (inputs, { axis }) =>
  op('ConcatV2', [...list(inputs), integers(axis)], { N: list(inputs).length }),
);
kernel<tf.SplitVAttrs>(tf.SplitV, ({ x }, { numOrSizeSplits, axis }) => {
  const sizes = numOrSizeSplits as number[];
  const attributes = { T: typeOf(x), Tlen: { type: DataType.int32 }, num_split: sizes.length };
  return execute('SplitV', [x, integers(sizes), integers(axis)], attributes, sizes.length);
});
kernel<tf.PackAttrs>(tf.Pack, (inputs, { axis }) => op('Pack', list(inputs), { N: list(inputs).length, axis }));
kernel<tf.UnpackAttrs>(tf.Unpack, ({ value }, { axis }) =>
  execute('Unpack', [value], { T: typeOf(value), num: value.shape[axis], axis }, value.shape[axis]),
);
kernel<tf.ArgMaxAttrs>(tf.ArgMax, ({ x }, { axis }) =>
  op('ArgMax', [x, integers(axis)], { output_type: { type: DataType.int32 } }),
);
