// The model, one target token at a time. Keys and values stay on the device from each step to the next.
//
// A sentence has one history, to which each of its hypotheses adds a key and a value at every step. A mask shows a
// hypothesis those of its own ancestors, so the history is never rearranged when hypotheses overtake one another.
import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import { sourceFeeds } from '../data/batch.js';
import { END } from '../data/vocabulary.js';
import { integers, op } from '../tensorflow/backend.js';
import { DataType } from '../tensorflow/binding.js';
import { gather, matMul, softmax, topK } from '../tensorflow/ops.js';
import { vector } from '../tensorflow/program.js';
import type { Feeds, Step, Tensors } from '../tensorflow/program.js';
import { Variable } from '../tensorflow/variable.js';
import { segmentMask } from '../transformer/masks.js';
import { loadStep, readAll, sourceOf, weightVariables } from '../transformer/steps.js';
import { Transformer } from '../transformer/transformer.js';
import type { Memory } from '../transformer/transformer.js';
import type { Dimensions } from '../transformer/weights.js';
import type { Extension } from './beam-search.js';

type Cache = Record<keyof Memory, Variable>;
const PARTS = ['keys', 'values'] as const;

/** `ancestors` is the mask on the history: a row for each hypothesis. */
export function stepFeeds(
  { tokens, beam, position, candidates }: Omit<Extension, 'parents'>,
  ancestors: Float32Array,
): Feeds {
  const shape = [tokens.length / beam, beam];
  return {
    tokens: { values: Int32Array.from(tokens), shape },
    positions: { values: new Float32Array(tokens.length).fill(position), shape },
    historyMask: { values: ancestors, shape: [shape[0], 1, beam, ancestors.length / tokens.length] },
    candidates: { values: Int32Array.of(candidates), shape: [] },
  };
}

export function decodingSteps(dimensions: Dimensions): Record<'load' | 'start' | 'step' | 'keep', Step> {
  const { layers, heads, width, sourceSizes } = dimensions;
  const weights = weightVariables(dimensions);
  const variable = (): Variable => new Variable([-1, heads, -1, width / heads]);
  const caches = (): Cache[] => Array.from({ length: layers }, () => ({ keys: variable(), values: variable() }));
  const [sources, histories] = [caches(), caches()];
  const sourceMask = new Variable([-1, 1, 1, -1]);

  function start(inputs: Tensors): Tensor[] {
    const model = new Transformer(dimensions, readAll(weights));
    const source = sourceOf(inputs, dimensions);
    const encoded = model.encode(source);
    sourceMask.assign(segmentMask(tf.tensor([[1]]), source.segments));
    for (let layer = 0; layer < layers; layer++) {
      const memory = model.sourceMemory(layer, encoded, source.segments);
      const Index = { type: DataType.int32 };
      const empty = op('Slice', [memory.keys, integers([0, 0, 0, 0]), integers([-1, -1, 0, -1])], { Index });
      for (const part of PARTS) sources[layer][part].assign(memory[part]);
      for (const part of PARTS) histories[layer][part].assign(empty);
    }
    return [];
  }

  function step({ tokens, positions, historyMask, candidates }: Tensors): Tensor[] {
    const values = readAll(weights);
    const { hidden, attention } = new Transformer(dimensions, values).decode(tokens, positions, {
      history(layer, latest) {
        const [keys, values] = PARTS.map((part) => tf.concat([histories[layer][part].read(), latest[part]], 2));
        histories[layer].keys.assign(keys);
        histories[layer].values.assign(values);
        return { keys, values }; // [sentences, heads, steps × beam, size]
      },
      historyMask,
      source: (layer) => ({ keys: sources[layer].keys.read(), values: sources[layer].values.read() }),
      sourceMask: sourceMask.read(),
    });
    const probabilities = softmax(matMul(hidden, values['embedding.target'], 'b')); // [hypotheses, vocabulary]
    // The last layer but one aligns best with the source.
    const attended = tf.argMax(tf.sum(attention.at(-2) ?? attention[0], 1), 2); // [sentences, beam]
    return [...topK(probabilities, candidates), attended];
  }

  function keep({ sentences }: Tensors): Tensor[] {
    for (const kept of [sourceMask, ...[...sources, ...histories].flatMap(Object.values<Variable>)]) {
      kept.assign(gather(kept.read(), sentences));
    }
    return [];
  }

  const sentence = [sourceSizes.map(() => [END])];
  const extension = { tokens: [END, END, END, END], beam: 2, position: 0, candidates: 1 };
  return {
    load: loadStep(weights),
    start: { example: sourceFeeds([sentence, sentence], 3), body: start },
    step: { example: stepFeeds(extension, new Float32Array(8)), body: step },
    keep: { example: { sentences: vector([0]) }, body: keep },
  };
}
