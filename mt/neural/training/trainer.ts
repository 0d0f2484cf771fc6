import { join } from 'node:path';
import { InputError } from '../../errors.js';
import type { ScoringOptions } from '../../metrics/options.js';
import { Batches } from '../data/batches.js';
import { Codec } from '../data/codec.js';
import { openExamples } from '../data/examples.js';
import { Decoder } from '../decoding/decoder.js';
import { Translator } from '../decoding/translator.js';
import type { Architecture, Training } from '../options.js';
import type { Feeds } from '../tensorflow/program.js';
import { mapValues } from '../transformer/steps.js';
import { weightShapes } from '../transformer/weights.js';
import type { Dimensions } from '../transformer/weights.js';
import { startingWeights } from '../warm-start.js';
import { loadWeights, saveWeights } from '../weights-file.js';
import { BEST, initialState, NETWORK, readState, writeState } from './checkpoint.js';
import type { TrainerState } from './checkpoint.js';
import { bestValidation } from './history.js';
import { Network } from './network.js';
import { rateShare } from './schedule.js';
import { Validator } from './validator.js';

export interface TrainerOptions {
  architecture: Architecture;
  training: Training;
  scoring: ScoringOptions;
}

/** A model's folder that has no weights yet, the encoded examples, the raw dev set, and where to resume from. */
export interface TrainerFolders {
  model: string;
  examples: string;
  dev: string;
  /** A warm start's model. */
  start?: string;
  checkpoint?: string;
}

export class Trainer {
  private best?: Feeds;

  private constructor(
    private readonly dimensions: Dimensions,
    private readonly network: Network,
    private readonly batches: Batches,
    private readonly validator: Validator,
    readonly state: TrainerState,
  ) {}

  static async open(folders: TrainerFolders, { architecture, training, scoring }: TrainerOptions): Promise<Trainer> {
    const { checkpoint } = folders;
    const codec = await Codec.load(folders.model);
    const dimensions = { ...architecture, ...codec.sizes };
    const examples = openExamples(folders.examples, dimensions.sourceSizes.length);
    const batches = new Batches(examples, training.batchTokens, training.seed);
    const translator = await Translator.create(folders.model, codec, new Decoder(dimensions));
    const validator = await Validator.open(folders.dev, translator, training.batchTokens, scoring);
    if (!checkpoint) {
      const state = initialState(training.steps ?? Math.ceil(training.epochs * batches.count(0)));
      const start = folders.start ? await startingWeights(folders.start, architecture) : undefined;
      return new Trainer(dimensions, new Network(dimensions, training, start), batches, validator, state);
    }
    const network = new Network(dimensions, training, (await loadWeights(join(checkpoint, NETWORK))).tensors);
    const trainer = new Trainer(dimensions, network, batches, validator, await readState(checkpoint));
    if (trainer.state.validations.length > 0) trainer.best = (await loadWeights(join(checkpoint, BEST))).tensors;
    return trainer;
  }

  /** Makes one update, and returns the number of target tokens in it. */
  step(): number {
    const { state } = this;
    const started = performance.now();
    const { feeds, tokens } = this.batches.at(state.position);
    state.step++;
    const loss = this.network.learn(feeds, state.step, rateShare(state.step, state.totalSteps));
    this.requireFinite('the loss', loss);
    state.position = this.batches.after(state.position);
    state.lossSum += loss * tokens;
    state.tokens += tokens;
    state.trainedTokens += tokens;
    const seconds = (performance.now() - started) / 1000;
    state.stepSeconds += seconds;
    state.seconds += seconds;
    return tokens;
  }

  validate(): void {
    const { state } = this;
    const started = performance.now();
    const perplexity = this.validator.perplexity(this.network);
    this.requireFinite('the perplexity', perplexity);
    const saved = this.network.save();
    const weights = mapValues(weightShapes(this.dimensions), (_, name) => saved[name]);
    const bleu = this.validator.bleu(weights);
    state.seconds += (performance.now() - started) / 1000;
    const validation = {
      step: state.step,
      loss: state.lossSum / state.tokens,
      perplexity,
      bleu,
      seconds: state.seconds,
    };
    state.validations.push(validation);
    state.lossSum = state.tokens = 0;
    if (bestValidation(state.validations) === validation) this.best = weights;
  }

  async save(checkpoint: string): Promise<void> {
    const { dimensions, best } = this;
    const tensors = this.network.save();
    // An update that overflows shows in the loss only a step later, and must not replace the last good checkpoint.
    for (const { values } of Object.values(tensors)) this.requireFinite('a weight', sum(values));
    await saveWeights(join(checkpoint, NETWORK), { dimensions, tensors });
    if (best) await saveWeights(join(checkpoint, BEST), { dimensions, tensors: best });
    await writeState(checkpoint, this.state);
  }

  private requireFinite(what: string, value: number): void {
    if (Number.isFinite(value)) return;
    throw new InputError(`training diverged: ${what} is ${value} at step ${this.state.step}. Lower the learningRate.`);
  }
}

function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}
