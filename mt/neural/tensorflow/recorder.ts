import type { Native } from './backend.js';
import { DataType } from './binding.js';
import type { Attributes } from './binding.js';
import type { GraphNode } from './saved-model.js';

/** Turns the operations of one eager call into graph nodes, whose names start with `prefix`. */
export class Recorder {
  readonly nodes: GraphNode[] = [];
  private readonly producers = new Map<Native, string>();
  /** For each variable: its handle's node, and the node that used it last. */
  private readonly handles = new Map<string, string>();
  private readonly lastUse = new Map<string, string>();

  constructor(private readonly prefix: string) {}

  /** Makes `tensor` an input of the graph, of the same rank and any size. */
  input(tensor: Native): string {
    const shape = tensor.shape.map(() => -1);
    const output = `${this.add('Placeholder', [], { dtype: { type: tensor.dtype }, shape: { shape } })}:0`;
    this.producers.set(tensor, output);
    return output;
  }

  operation(op: string, inputs: Native[], attributes: Attributes, outputs: Native[]): void {
    if (op === 'VarHandleOp') return this.variable(attributes, outputs[0]);
    // A graph keeps no order but that of its data, so each use of a variable is made to wait for the one before.
    const variables = inputs.filter(({ dtype }) => dtype === DataType.resource).map((input) => this.output(input));
    const waits = variables.flatMap((variable) => this.lastUse.get(variable) ?? []);
    const name = this.add(op, [...inputs.map((input) => this.output(input)), ...new Set(waits)], attributes);
    for (const variable of variables) this.lastUse.set(variable, `^${name}`);
    outputs.forEach((output, index) => this.producers.set(output, `${name}:${index}`));
  }

  /** The graph's name for a tensor; one that was made from an array becomes a constant. */
  output(tensor: Native): string {
    const known = this.producers.get(tensor);
    if (known) return known;
    if (!tensor.values) throw new Error('A recorded step used a tensor that was computed outside it.');
    const value = { values: tensor.values, shape: tensor.shape, dtype: tensor.dtype };
    return `${this.add('Const', [], { dtype: { type: tensor.dtype }, value })}:0`;
  }

  /** An output that is ready only when every variable has been written; TensorFlow runs only what outputs need. */
  completion(): string {
    const value = { values: Int32Array.of(0), shape: [], dtype: DataType.int32 };
    return `${this.add('Const', [...new Set(this.lastUse.values())], { dtype: { type: value.dtype }, value })}:0`;
  }

  private variable(attributes: Attributes, handle: Native): void {
    const variable = String(attributes.shared_name);
    const output = this.handles.get(variable) ?? `${this.add('VarHandleOp', [], attributes)}:0`;
    this.handles.set(variable, output);
    this.producers.set(handle, output);
  }

  private add(op: string, inputs: string[], attributes: GraphNode['attributes']): string {
    const name = `${this.prefix}/${this.nodes.length}`;
    this.nodes.push({ name, op, inputs, attributes });
    return name;
  }
}
