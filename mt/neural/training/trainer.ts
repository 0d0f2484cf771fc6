import { join } from 'node:path';
import { sum } from '../../aggregate.js';
import { InputError } from '../../errors.js';
import type { ScoringOptions } from '../../metrics/options.js';
import { mixSeeds } from '../../random.js';
import { tokensIn } from '../data/batch.js';
import { Batches } from '../data/batches.js';
import { dropMerges } from '../data/bpe-dropout.js';
import { Codec } from '../data/codec.js';
import { openExamples } from '../data/examples.js';
import type { Examples } from '../data/examples.js';
import { Decoder } from '../decoding/decoder.js';
import { Translator } from '../decoding/translator.js';
import type { Architecture, Training } from '../options.js';
import { device } from '../tensorflow/binding.js';
import type { Feeds } from '../tensorflow/program.js';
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
    private readonly batchesPerStep: number,
    private readonly validator: Validator,
    readonly state: TrainerState,
  ) {}

  static async open(folders: TrainerFolders, { architecture, training, scoring }: TrainerOptions): Promise<Trainer> {
    if (training.device === 'gpu' && device.kind !== 'cuda') {
      throw new InputError(`the system asks for \`device: gpu\`, and its worker has found only a CPU (${device.name})`);
    }
    const { checkpoint, start } = folders;
    const { seed, bpeDropout, accumulate = 1 } = training;
    const codec = await Codec.load(folders.model);
    const dimensions = { ...architecture, ...codec.sizes };
    const examples = openExamples(folders.examples, dimensions.sourceSizes.length);
    const examplesOf = (epoch: number): Examples =>
      bpeDropout ? dropMerges(examples, codec, bpeDropout, mixSeeds(seed, epoch)) : examples;
    const batches = new Batches(examplesOf, training.batchTokens, seed);
    const translator = await Translator.create(folders.model, codec, new Decoder(dimensions));
    const validator = await Validator.open(folders.dev, translator, training.batchTokens, scoring);
    const read = async (file: string): Promise<Feeds> => (await loadWeights(join(checkpoint as string, file))).tensors;
    const saved = checkpoint ? await read(NETWORK) : start ? await startingWeights(start, architecture) : undefined;
    const state = checkpoint
      ? await readState(checkpoint)
      : initialState(training.steps ?? Math.ceil((training.epochs * batches.count(0)) / accumulate));
    const network = new Network(dimensions, training, saved);
    state.device = `${device.kind === 'cuda' ? device.name : 'CPU'} in ${network.precision}`;
    network.pieces = state.pieces ?? 1;
    const trainer = new Trainer(dimensions, network, batches, accumulate, validator, state);
    if (state.validations.length > 0) trainer.best = await read(BEST);
    return trainer;
  }

  /** Makes one update, and returns the number of target tokens in it. */
  step(): number {
    const { state } = this;
    const started = performance.now();
    const batches = Array.from({ length: this.batchesPerStep }, () => {
      const batch = this.batches.at(state.position);
      state.position = this.batches.after(state.position);
      return batch;
    });
    const tokens = tokensIn(...batches);
    state.step++;
    const loss = this.network.learn(batches, state.step, rateShare(state.step, state.totalSteps));
    this.requireFinite('the loss', loss);
    state.pieces = this.network.pieces;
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
    const weights = this.network.model();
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
