import type { Training } from '../options.js';
import { device } from '../tensorflow/binding.js';
import type { Precision } from '../tensorflow/ops.js';
import { Program, vector } from '../tensorflow/program.js';
import type { Feeds } from '../tensorflow/program.js';
import { zeros } from '../transformer/steps.js';
import type { Variables } from '../transformer/steps.js';
import { initialWeights } from '../transformer/weights.js';
import type { Dimensions } from '../transformer/weights.js';
import { scheduleFeeds } from './optimisers.js';
import { trainingSteps } from './steps.js';
import type { TrainingSteps } from './steps.js';

/** A model and its optimiser, living in a recorded graph. */
export class Network {
  readonly precision: Precision;
  private readonly program: Program<keyof TrainingSteps['steps']>;
  private readonly state: Variables;

  /** Starts from `saved`, which `save` gave, or else from the seed's initial weights. */
  constructor(
    dimensions: Dimensions,
    private readonly training: Training,
    saved?: Feeds,
  ) {
    const supported = device.bfloat16 ? 'bfloat16' : 'float32';
    this.precision = training.precision === 'auto' ? supported : training.precision;
    const { state, steps } = trainingSteps(dimensions, { ...training, precision: this.precision });
    this.state = state;
    this.program = new Program(steps);
    this.program.run('load', { ...zeros(state), ...(saved ?? initialWeights(dimensions, training.seed)) });
  }

  /** Makes update number `step`, at this share of the peak learning rate, and returns the batch's loss before it. */
  learn(batch: Feeds, step: number, rateShare: number): number {
    const { seed, learningRate, weightDecay } = this.training;
    const [[loss]] = this.program.run('backward', { ...batch, seed: vector([seed, step]) });
    this.program.run('update', scheduleFeeds(step, learningRate * rateShare, weightDecay));
    return loss;
  }

  /** The mean cross-entropy per target token, without dropout. */
  loss(batch: Feeds): number {
    return this.program.run('loss', batch)[0][0];
  }

  /** The weights and the optimiser's state. */
  save(): Feeds {
    const values = this.program.run('save');
    return Object.fromEntries(
      Object.entries(this.state).map(([name, { shape }], i) => [name, { values: values[i], shape }]),
    );
  }
}
