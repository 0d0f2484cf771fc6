import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import type { Architecture } from '../options.js';
import { cast, gather, matMul, relu, reshape, rmsNorm, softmax } from '../tensorflow/ops.js';
import type { Precision } from '../tensorflow/binding.js';
import type { Tensors } from '../tensorflow/program.js';
import { segmentMask } from './masks.js';
import { rotary, sinusoids } from './positions.js';

/** Rows of source sentences; every tensor is [rows, time]. */
export interface Source {
  /** The tokens' ids, then each factor's. */
  ids: Tensor[];
  positions: Tensor;
  segments: Tensor;
}

/** What attention looks at; both are [rows, heads, time, width / heads]. */
export interface Memory {
  keys: Tensor;
  values: Tensor;
}

/** Where the decoder's layers find what they attend to. Training and beam search differ only in this. */
interface DecoderContext {
  /** The target tokens that a layer may see, given the memory of the new ones. */
  history(layer: number, latest: Memory): Memory;
  historyMask: Tensor;
  source(layer: number): Memory;
  sourceMask: Tensor;
}

/** A pre-normalised encoder-decoder. Between blocks, activations are float32 and [tokens, width]. */
export class Transformer {
  constructor(
    private readonly architecture: Architecture,
    private readonly weights: Tensors,
    private readonly precision: Precision = 'float32',
    private readonly dropout: (x: Tensor) => Tensor = (x) => x,
  ) {}

  encode({ ids, positions, segments }: Source): Tensor {
    const tables = ids.map((_, f) => this.weights[`embedding.source.${f}`]);
    const mask = this.spread(segmentMask(segments, segments));
    const rotate = this.rotary(positions);
    let x = this.embed(tables, ids, positions);
    for (let layer = 0; layer < this.architecture.layers; layer++) {
      const name = `encoder.${layer}.self`;
      const h = this.normalise(x);
      const memory = this.memory(name, h, positions, rotate);
      x = this.residual(x, this.attend(name, rotate(this.queries(name, h)), positions, memory, mask).output);
      x = this.feedForward(`encoder.${layer}.feedForward`, x);
    }
    return this.normalise(x); // [rows × time, width]
  }

  /** The encoder's output as one decoder layer attends to it. */
  sourceMemory(layer: number, encoded: Tensor, grid: Tensor): Memory {
    return this.memory(`decoder.${layer}.cross`, encoded, grid);
  }

  /** `ids` and `positions` are [rows, time]. Also returns each layer's attention to the source. */
  decode(ids: Tensor, positions: Tensor, context: DecoderContext): { hidden: Tensor; attention: Tensor[] } {
    const historyMask = this.spread(context.historyMask);
    const sourceMask = this.spread(context.sourceMask);
    const rotate = this.rotary(positions);
    const attention: Tensor[] = [];
    let x = this.embed([this.weights['embedding.target']], [ids], positions);
    for (let layer = 0; layer < this.architecture.layers; layer++) {
      const [self, cross] = [`decoder.${layer}.self`, `decoder.${layer}.cross`];
      const h = this.normalise(x);
      const history = context.history(layer, this.memory(self, h, ids, rotate));
      x = this.residual(x, this.attend(self, rotate(this.queries(self, h)), ids, history, historyMask).output);
      const queries = this.queries(cross, this.normalise(x));
      const { output, weights } = this.attend(cross, queries, ids, context.source(layer), sourceMask);
      attention.push(weights);
      x = this.feedForward(`decoder.${layer}.feedForward`, this.residual(x, output));
    }
    return { hidden: rmsNorm(x), attention }; // [rows × time, width]
  }

  /** Concatenates one embedding per factor, or sums them where each has the model's width. */
  private embed(tables: Tensor[], ids: Tensor[], positions: Tensor): Tensor {
    const { width } = this.architecture;
    const parts = tables.map((table, f) => gather(table, reshape(ids[f], [-1])));
    const joined = tables[0].shape[1] === width ? parts.reduce((sum, part) => tf.add(sum, part)) : tf.concat(parts, 1);
    const x = tf.add(tf.mul(joined, Math.sqrt(width)), sinusoids(positions, width));
    return cast(this.dropout(cast(x, this.precision)), 'float32'); // [tokens, width]
  }

  /** Attention's scale goes into the matrix, which is smaller than the scores and still in float32. */
  private queries(name: string, x: Tensor): Tensor {
    const { width, heads } = this.architecture;
    return matMul(x, cast(tf.mul(this.weights[`${name}.query`], Math.sqrt(heads / width)), this.precision));
  }

  private memory(name: string, x: Tensor, grid: Tensor, rotate = (keys: Tensor): Tensor => keys): Memory {
    const keys = this.splitHeads(rotate(this.dense(`${name}.key`, x)), grid);
    return { keys, values: this.splitHeads(this.dense(`${name}.value`, x), grid) };
  }

  private attend(name: string, queries: Tensor, grid: Tensor, memory: Memory, mask: Tensor): Tensors {
    const { width } = this.architecture;
    const scores = matMul(this.splitHeads(queries, grid), memory.keys, 'b');
    const weights = softmax(tf.add(scores, mask)); // [rows, heads, queries, keys]
    const mixed = tf.transpose(matMul(weights, memory.values), [0, 2, 1, 3]); // [rows, queries, heads, size]
    return { output: this.dense(`${name}.output`, reshape(mixed, [-1, width])), weights };
  }

  private feedForward(name: string, x: Tensor): Tensor {
    const inner = relu(this.dense(`${name}.input`, this.normalise(x))); // [tokens, feedForward]
    return this.residual(x, this.dense(`${name}.output`, inner, 'b'));
  }

  private splitHeads(x: Tensor, grid: Tensor): Tensor {
    const { width, heads } = this.architecture;
    return tf.transpose(reshape(x, [heads, width / heads], grid), [0, 2, 1, 3]); // [rows, heads, time, size]
  }

  private dense(name: string, x: Tensor, transpose?: 'b'): Tensor {
    return matMul(x, cast(this.weights[name], this.precision), transpose);
  }

  private normalise(x: Tensor): Tensor {
    return cast(rmsNorm(x), this.precision);
  }

  private residual(x: Tensor, change: Tensor): Tensor {
    return tf.add(x, cast(this.dropout(change), 'float32'));
  }

  private rotary(positions: Tensor): (x: Tensor) => Tensor {
    return rotary(positions, this.architecture.width, this.architecture.heads, this.precision);
  }

  /** Copies a mask for each head, once, since adding with a broadcast in every layer is slower. */
  private spread(mask: Tensor): Tensor {
    return tf.tile(cast(mask, this.precision), [1, this.architecture.heads, 1, 1]);
  }
}
