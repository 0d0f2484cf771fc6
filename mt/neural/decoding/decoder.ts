import * as tf from '@tensorflow/tfjs-core';
import type { Tensor } from '@tensorflow/tfjs-core';
import { sourceFeeds } from '../data/batch.js';
import type { SourceIds } from '../data/batch.js';
import { END } from '../data/vocabulary.js';
import { integers, op } from '../tensorflow/backend.js';
import { DataType } from '../tensorflow/binding.js';
import { gather, matMul, reshape, softmax, topK } from '../tensorflow/ops.js';
import { Program, vector } from '../tensorflow/program.js';
import type { Feeds, Tensors } from '../tensorflow/program.js';
import { Variable } from '../tensorflow/variable.js';
import { segmentMask } from '../transformer/masks.js';
import { loadStep, readAll, sourceOf, weightVariables } from '../transformer/steps.js';
import { Transformer } from '../transformer/transformer.js';
import type { Memory } from '../transformer/transformer.js';
import type { Dimensions } from '../transformer/weights.js';
import type { Extension, Predictions, Scorer } from './beam-search.js';

type Cache = Record<keyof Memory, Variable>;
const PARTS = ['keys', 'values'] as const;

/** The model, one target token at a time. Keys and values stay on the device from each step to the next. */
export class Decoder implements Scorer {
  private readonly program: Program<'load' | 'start' | 'step' | 'keep'>;

  constructor(private readonly dimensions: Dimensions) {
    const { layers, heads, width, sourceSizes } = dimensions;
    const weights = weightVariables(dimensions);
    const variable = (): Variable => new Variable([-1, heads, -1, width / heads]);
    const caches = (): Cache[] => Array.from({ length: layers }, () => ({ keys: variable(), values: variable() }));
    const [sources, histories] = [caches(), caches()];
    const sourceMask = new Variable([-1, 1, 1, -1]);
    const read = ({ keys, values }: Cache): Memory => ({ keys: keys.read(), values: values.read() });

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

    function step({ tokens, positions, parents, candidates }: Tensors): Tensor[] {
      const values = readAll(weights);
      const { hidden, attention } = new Transformer(dimensions, values).decode(reshape(tokens, [-1, 1]), positions, {
        history(layer, latest) {
          const past = read(histories[layer]);
          const [keys, values] = PARTS.map((part) => tf.concat([gather(past[part], parents), latest[part]], 2));
          histories[layer].keys.assign(keys);
          histories[layer].values.assign(values);
          return { keys, values }; // [hypotheses, heads, time, size]
        },
        // A sentence's hypotheses attend to its source together, as that many queries.
        source: (layer) => read(sources[layer]),
        sourceMask: sourceMask.read(),
        sourceGrid: tokens,
      });
      const probabilities = softmax(matMul(hidden, values['embedding.target'], 'b')); // [hypotheses, vocabulary]
      // The last layer but one aligns best with the source.
      const attended = tf.argMax(tf.sum(attention.at(-2) ?? attention[0], 1), 2); // [sentences, beam]
      return [...topK(probabilities, candidates), attended];
    }

    function keep({ sentences }: Tensors): Tensor[] {
      for (const kept of [sourceMask, ...sources.flatMap(Object.values<Variable>)]) {
        kept.assign(gather(kept.read(), sentences));
      }
      return [];
    }

    const sentence = [sourceSizes.map(() => [END])];
    const example = { tokens: [END, END, END, END], parents: [0, 0, 1, 1], beam: 2, position: 0, candidates: 1 };
    this.program = new Program({
      load: loadStep(weights),
      start: { example: sourceFeeds([sentence, sentence], 3), body: start },
      step: { example: this.stepFeeds(example), body: step },
      keep: { example: { sentences: vector([0]) }, body: keep },
    });
  }

  load(weights: Feeds): void {
    this.program.run('load', weights);
  }

  start(sentences: SourceIds[]): void {
    const rows = sentences.map((sentence) => [sentence]);
    this.program.run('start', sourceFeeds(rows, Math.max(...sentences.map(([tokens]) => tokens.length))));
  }

  step(extension: Extension): Predictions {
    const [probabilities, tokens, attended] = this.program.run('step', this.stepFeeds(extension));
    return { probabilities, tokens, attended };
  }

  keep(sentences: number[]): void {
    this.program.run('keep', { sentences: vector(sentences) });
  }

  private stepFeeds({ tokens, parents, beam, position, candidates }: Extension): Feeds {
    return {
      tokens: { values: Int32Array.from(tokens), shape: [tokens.length / beam, beam] },
      positions: { values: new Float32Array(tokens.length).fill(position), shape: [tokens.length, 1] },
      parents: vector(parents),
      candidates: { values: Int32Array.of(Math.min(candidates, this.dimensions.targetSize)), shape: [] },
    };
  }
}
