import { createRequire } from 'node:module';

/** TensorFlow's numbers for element types. */
export const DataType = { float32: 1, int32: 3, bfloat16: 14, resource: 20 } as const;
export type DataType = (typeof DataType)[keyof typeof DataType];

export type Precision = 'float32' | 'bfloat16';

export type Values = Float32Array | Int32Array;

/** A tensor held by TensorFlow. */
export interface Handle {
  id: number;
  shape: number[];
  dtype: DataType;
}

/** The value of an operation's attribute; a bare number is an integer. */
export type Attribute = string | number | boolean | { type: DataType } | { shape: number[] };
export type Attributes = Record<string, Attribute>;

/** Leaves an operation to TensorFlow's own kernel where the rest of a graph is compiled. */
export const OUTSIDE_XLA: Attributes = { _XlaCompile: false };

/** The native half of `@tensorflow/tfjs-node-gpu`: a thin layer over TensorFlow's C API. */
interface Binding {
  TF_Version: string;
  isUsingGpuDevice(): boolean;
  createTensor(shape: number[], dtype: DataType, values: Values): number;
  deleteTensor(id: number): void;
  tensorDataSync(id: number): Values;
  getNumOfTensors(): number;
  executeOp(op: string, attributes: object[], inputs: number[], outputs: number): Handle[];
  loadSavedModel(folder: string, tags: string): number;
  runSavedModel(model: number, inputs: number[], inputNames: string, outputNames: string): Handle[];
}

const { DUBHASHI_BINDING, DUBHASHI_DEVICE } = process.env;
if (!DUBHASHI_BINDING || !DUBHASHI_DEVICE) throw new Error('This process was not started with the TensorFlow runtime.');

export const binding: Binding = createRequire(import.meta.url)(DUBHASHI_BINDING);
export const device: { kind: 'cpu' | 'cuda'; name: string; bfloat16: boolean } = JSON.parse(DUBHASHI_DEVICE);

if (device.kind === 'cuda' && !binding.isUsingGpuDevice()) {
  throw new Error(`TensorFlow cannot use the ${device.name}. Check its driver, or set CUDA_VISIBLE_DEVICES=-1.`);
}

/** Whether XLA compiles the graphs, as it does on a GPU. */
export const XLA = /--tf_xla_auto_jit=[12]/.test(process.env.TF_XLA_FLAGS ?? '');

/** `auto` is bfloat16 where the hardware multiplies it. */
export function precisionOf(asked: 'auto' | Precision): Precision {
  return asked !== 'auto' ? asked : device.bfloat16 ? 'bfloat16' : 'float32';
}

/** The binding passes on only a failure's text: that of TensorFlow's allocator, or of XLA's. */
export function isOutOfMemory(error: unknown): boolean {
  return /RESOURCE_EXHAUSTED|OOM when allocating|Out of memory/.test(String(error));
}

export function createHandle(values: Values, shape: number[]): Handle {
  const dtype = values instanceof Int32Array ? DataType.int32 : DataType.float32;
  return { id: binding.createTensor(shape, dtype, values), shape, dtype };
}

export function executeOp(op: string, inputs: Handle[], attributes: Attributes, outputs: number): Handle[] {
  const list = Object.entries(attributes).map(([name, attribute]) => ({ name, ...typed(attribute) }));
  const ids = inputs.map(({ id }) => id);
  return binding.executeOp(op, list, ids, outputs);
}

/** `type` is the C API's TF_AttrType. */
function typed(value: Attribute): { type: number; value: unknown } {
  if (typeof value === 'string') return { type: 0, value };
  if (typeof value === 'number') return { type: 1, value };
  if (typeof value === 'boolean') return { type: 3, value };
  return 'type' in value ? { type: 4, value: value.type } : { type: 5, value: value.shape };
}
