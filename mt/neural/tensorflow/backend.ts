import * as tf from '@tensorflow/tfjs-core';
import { binding, createHandle, DataType, executeOp } from './binding.js';
import type { Attributes, Handle, Values } from './binding.js';

/** What stands behind a TF.js tensor. `values` is there when it was made from an array. */
export interface Native extends Handle {
  values?: Values;
  references: number;
}

type Listener = (op: string, inputs: Native[], attributes: Attributes, outputs: Native[]) => void;

/**
 * Runs TF.js on the binding. The package's own backend knows no bfloat16 or variables; here TF.js sees such tensors
 * as float32 while TensorFlow keeps their real type. Every operation passes through `execute`, to be recorded.
 */
class TensorFlowBackend extends tf.KernelBackend {
  listener?: Listener;

  override write(values: tf.backend_util.BackendValues, shape: number[]): Native {
    return { ...createHandle(values as Values, shape), values: values as Values, references: 1 };
  }

  override readSync(data: Native): Values {
    return binding.tensorDataSync(data.id);
  }

  override incRef(data: Native): void {
    data.references++;
  }

  override refCount(data: Native): number {
    return data.references;
  }

  override disposeData(data: Native): boolean {
    if (--data.references > 0) return false;
    binding.deleteTensor(data.id);
    return true;
  }

  override numDataIds(): number {
    return binding.getNumOfTensors();
  }

  override floatPrecision(): 32 {
    return 32;
  }
}

export const BACKEND = 'tensorflow';
export const backend = new TensorFlowBackend();
tf.enableProdMode();
tf.registerBackend(BACKEND, () => backend);

export function native(tensor: tf.TensorInfo): Native {
  return tensor.dataId as Native;
}

/** A tensor's real element type, as an attribute. */
export function typeOf(tensor: tf.TensorInfo): { type: DataType } {
  return { type: native(tensor).dtype };
}

/** Runs one of TensorFlow's operations, outside the gradient tape. */
export function execute(op: string, inputs: tf.TensorInfo[], attributes: Attributes, outputs = 1): tf.Tensor[] {
  const operands = inputs.map(native);
  const results = executeOp(op, operands, attributes, outputs).map((handle) => ({ ...handle, references: 1 }));
  backend.listener?.(op, operands, attributes, results);
  return results.map((dataId) => {
    const dtype = dataId.dtype === DataType.int32 ? 'int32' : 'float32';
    return tf.engine().makeTensorFromTensorInfo({ dataId, shape: dataId.shape, dtype });
  });
}

/** Runs an operation that has one output and whose attribute `T` is its first input's type, as most do. */
export function op(name: string, inputs: tf.TensorInfo[], attributes: Attributes = {}): tf.Tensor {
  return execute(name, inputs, { T: typeOf(inputs[0]), ...attributes })[0];
}

export function integers(values: number | number[]): tf.Tensor {
  return tf.tensor(values, undefined, 'int32');
}

/** `x` with the element type `to`. */
export function convert(x: tf.TensorInfo, to: { type: DataType }): tf.Tensor {
  if (native(x).dtype !== to.type) return execute('Cast', [x], { SrcT: typeOf(x), DstT: to })[0];
  backend.incRef(native(x));
  return tf.engine().makeTensorFromTensorInfo(x);
}
