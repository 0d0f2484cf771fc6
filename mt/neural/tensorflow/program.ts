import * as tf from '@tensorflow/tfjs-core';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { backend, execute, native } from './backend.js';
import { binding, createHandle, OUTSIDE_XLA } from './binding.js';
import type { Attributes, Values } from './binding.js';
import './gradients.js';
import './kernels.js';
import { Recorder } from './recorder.js';
import { encodeSavedModel, TAG } from './saved-model.js';
import type { GraphNode } from './saved-model.js';

/** A tensor's values on the JavaScript side. */
export interface HostTensor {
  values: Values;
  shape: number[];
}

export type Feeds = Record<string, HostTensor>;
export type Tensors = Record<string, tf.Tensor>;

/**
 * A function written in TF.js. It is recorded once, on `example`, and then runs on inputs of any size, so it must not
 * read a size that can change, or a value, into JavaScript. Steps share state through variables.
 */
export interface Step {
  example: Feeds;
  body(inputs: Tensors): tf.Tensor[];
}

export function scalar(value: number): HostTensor {
  return { values: Float32Array.of(value), shape: [] };
}

export function vector(values: ArrayLike<number>): HostTensor {
  return { values: Int32Array.from(values), shape: [values.length] };
}

/** Runs a step operation by operation; `use` sees its tensors before they are freed. */
function eagerly<T>(step: Step, feeds: Feeds, use: (inputs: Tensors, call: () => tf.Tensor[]) => T): T {
  tf.engine().startScope();
  try {
    const entries = Object.entries(feeds).map(([name, { values, shape }]) => [name, tf.tensor(values, shape)]);
    const inputs: Tensors = Object.fromEntries(entries);
    return use(inputs, () => step.body(inputs));
  } finally {
    tf.engine().endScope();
  }
}

/** Runs a step without a graph: slower, and the reference that a recording is checked against. */
export function runEagerly(step: Step, feeds: Feeds): Values[] {
  return eagerly(step, feeds, (_, call) => call().map((output) => output.dataSync() as Values));
}

interface Signature {
  /** Each feed's name, with its name in the graph. */
  inputs: [string, string][];
  outputs: string[];
}

function record(name: string, step: Step, graph: GraphNode[]): Signature {
  const recorder = new Recorder(name);
  return eagerly(step, step.example, (tensors, call) => {
    const inputs = Object.entries(tensors).map(([feed, x]): [string, string] => [feed, recorder.input(native(x))]);
    backend.listener = (...operation) => recorder.operation(...operation);
    try {
      const outputs = [...call().map((output) => recorder.output(native(output))), recorder.completion()];
      graph.push(...recorder.nodes);
      return { inputs, outputs };
    } finally {
      backend.listener = undefined;
    }
  });
}

/** Frees what the variables came to hold while recording; the graph has variables of its own. */
function freeEagerVariables(graph: GraphNode[]): void {
  tf.tidy(() => {
    for (const { op, attributes } of graph) {
      if (op !== 'VarHandleOp') continue;
      execute('DestroyResourceOp', execute(op, [], attributes as Attributes), { ignore_lookup_error: true }, 0);
    }
  });
}

/** Steps recorded, in the order given, into one graph that TensorFlow optimises and runs without JavaScript. */
export class Program<Name extends string> {
  private readonly signatures = new Map<string, Signature>();
  private readonly model: number;

  /** Where XLA is switched on, as on a GPU, it compiles a step anew for each shape, unless `xla` is false. */
  constructor(steps: Record<Name, Step>, { xla = true } = {}) {
    const graph: GraphNode[] = [];
    for (const [name, step] of Object.entries<Step>(steps)) this.signatures.set(name, record(name, step, graph));
    freeEagerVariables(graph);
    if (!xla) for (const node of graph) node.attributes = { ...node.attributes, ...OUTSIDE_XLA };
    const folder = mkdtempSync(join(tmpdir(), 'dubhashi-graph-'));
    try {
      writeFileSync(join(folder, 'saved_model.pb'), encodeSavedModel(graph));
      this.model = binding.loadSavedModel(folder, TAG);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  run(name: Name, feeds: Feeds = {}): Values[] {
    const { inputs, outputs } = this.signatures.get(name) as Signature;
    const handles = inputs.map(([feed]) => createHandle(feeds[feed].values, feeds[feed].shape));
    try {
      const ids = handles.map(({ id }) => id);
      const results = binding.runSavedModel(this.model, ids, inputs.map(([, node]) => node).join(), outputs.join());
      handles.push(...results);
      return results.slice(0, -1).map(({ id }) => binding.tensorDataSync(id));
    } finally {
      for (const { id } of handles) binding.deleteTensor(id);
    }
  }
}
