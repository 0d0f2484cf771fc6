import { sourceFeeds } from '../data/batch.js';
import type { SourceIds } from '../data/batch.js';
import { Program, vector } from '../tensorflow/program.js';
import type { Feeds } from '../tensorflow/program.js';
import { BLOCKED } from '../transformer/masks.js';
import type { Dimensions } from '../transformer/weights.js';
import type { Extension, Predictions, Scorer } from './beam-search.js';
import { decodingSteps, stepFeeds } from './steps.js';

/** Runs the decoding steps for a beam search, and keeps track of each hypothesis's ancestors. */
export class Decoder implements Scorer {
  private readonly program: Program<keyof ReturnType<typeof decodingSteps>>;
  /** The last step's mask on the history, in rows of `length`. */
  private ancestors = new Float32Array(0);
  private length = 0;

  /** XLA is off unless asked for: a search's shapes change at every step, and compiling takes far longer than one. */
  constructor(
    private readonly dimensions: Dimensions,
    { xla = false } = {},
  ) {
    this.program = new Program(decodingSteps(dimensions), { xla });
  }

  load(weights: Feeds): void {
    this.program.run('load', weights);
  }

  start(sentences: SourceIds[]): void {
    const rows = sentences.map((sentence) => [sentence]);
    this.program.run('start', sourceFeeds(rows, Math.max(...sentences.map(([tokens]) => tokens.length))));
    this.length = 0;
  }

  step(extension: Extension): Predictions {
    const { parents, beam } = extension;
    const [before, length] = [this.length, this.length + beam];
    const ancestors = new Float32Array(parents.length * length).fill(BLOCKED);
    parents.forEach((parent, row) => {
      ancestors.set(this.ancestors.subarray(parent * before, (parent + 1) * before), row * length);
      ancestors[row * length + before + (row % beam)] = 0;
    });
    [this.ancestors, this.length] = [ancestors, length];
    const candidates = Math.min(extension.candidates, this.dimensions.targetSize);
    const feeds = stepFeeds({ ...extension, candidates }, ancestors);
    const [probabilities, tokens, attended] = this.program.run('step', feeds);
    return { probabilities, tokens, attended };
  }

  keep(sentences: number[]): void {
    this.program.run('keep', { sentences: vector(sentences) });
  }
}
