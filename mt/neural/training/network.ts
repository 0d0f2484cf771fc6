import { InputError } from '../../errors.js';
import { splitBatch, tokensIn, trainingFeeds } from '../data/batch.js';
import type { Batch } from '../data/batch.js';
import type { Training } from '../options.js';
import { device, isOutOfMemory, precisionOf } from '../tensorflow/binding.js';
import type { Precision } from '../tensorflow/binding.js';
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
  /** What each batch is cut into. It doubles whenever memory runs out. */
  pieces = 1;
  private readonly program: Program<keyof TrainingSteps['steps']>;
  private readonly variables: Omit<TrainingSteps, 'steps'>;

  /** Starts from what `save` or `model` gave, or else from the seed's initial weights. */
  constructor(
    dimensions: Dimensions,
    private readonly training: Training,
    saved = initialWeights(dimensions, training.seed),
  ) {
    this.precision = precisionOf(training.precision);
    const { steps, ...variables } = trainingSteps(dimensions, { ...training, precision: this.precision });
    this.variables = variables;
    this.program = new Program(steps);
    this.program.run('load', { ...zeros(variables.state), ...saved });
  }

  /** Makes update number `step`, at this share of the peak learning rate, and returns the batches' loss before it. */
  learn(batches: Batch[], step: number, rateShare: number): number {
    const { seed, learningRate } = this.training;
    const loss = this.meanLoss(batches, (feeds, i) =>
      this.program.run(i === 0 ? 'backward' : 'accumulate', { ...feeds, seed: vector([seed + (i << 20), step]) }),
    );
    this.program.run('update', scheduleFeeds(step, learningRate * rateShare, this.training));
    return loss;
  }

  /** The model's mean cross-entropy per target token, without dropout. */
  loss(batches: Batch[]): number {
    return this.meanLoss(batches, (feeds) => this.program.run('loss', feeds));
  }

  /** The weights to translate with: their moving average, if one is kept. */
  model(): Feeds {
    return this.read('model', this.variables.gradients);
  }

  /** The weights and the optimiser's state. */
  save(): Feeds {
    return this.read('save', this.variables.state);
  }

  private read(step: 'model' | 'save', layout: Variables): Feeds {
    const values = this.program.run(step);
    return Object.fromEntries(
      Object.entries(layout).map(([name, { shape }], i) => [name, { values: values[i], shape }]),
    );
  }

  /** Runs each piece of the batches. If memory runs out it starts again on pieces half the size, to the same effect. */
  private meanLoss(batches: Batch[], run: (feeds: Feeds, index: number) => ArrayLike<number>[]): number {
    const tokens = tokensIn(...batches);
    let loss = 0;
    for (const [i, piece] of batches.flatMap((batch) => splitBatch(batch, this.pieces)).entries()) {
      try {
        loss += run(trainingFeeds(piece, tokens), i)[0][0];
      } catch (error) {
        if (!isOutOfMemory(error)) throw error;
        if (piece.rows.length === 1) {
          throw new InputError(
            `the ${device.name} has too little memory for one row of ${piece.lengths.target} tokens. Lower prepare.maxLength, or the model's size.`,
          );
        }
        this.pieces *= 2;
        return this.meanLoss(batches, run);
      }
    }
    return loss;
  }
}
