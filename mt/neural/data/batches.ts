import { Random } from '../../random.js';
import type { Feeds } from '../tensorflow/program.js';
import { trainingFeeds } from './batch.js';
import type { Examples } from './examples.js';
import { pack } from './packing.js';
import type { Plan } from './packing.js';

export interface Position {
  epoch: number;
  batch: number;
}

/** The training data's batches. Their order depends only on the seed and the epoch, so a position is all the state. */
export class Batches {
  private plans: Plan[] = [];
  private plannedEpoch = -1;

  constructor(
    private readonly examples: Examples,
    private readonly batchTokens: number,
    private readonly seed: number,
  ) {}

  count(epoch: number): number {
    return this.plan(epoch).length;
  }

  at({ epoch, batch }: Position): { feeds: Feeds; tokens: number } {
    const { rows, lengths } = this.plan(epoch)[batch];
    const examples = rows.map((row) => row.map((index) => this.examples.get(index)));
    return trainingFeeds(examples, lengths);
  }

  after({ epoch, batch }: Position): Position {
    return batch + 1 < this.count(epoch) ? { epoch, batch: batch + 1 } : { epoch: epoch + 1, batch: 0 };
  }

  private plan(epoch: number): Plan[] {
    if (epoch !== this.plannedEpoch) {
      const { lengths } = this.examples;
      const random = new Random(Math.imul(this.seed, 1_000_003) + epoch);
      const order = random.shuffle(Int32Array.from({ length: lengths.length / 2 }, (_, i) => i));
      this.plans = random.shuffle(pack(lengths, order, this.batchTokens));
      this.plannedEpoch = epoch;
    }
    return this.plans;
  }
}
