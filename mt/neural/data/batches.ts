import { mixSeeds, Random } from '../../random.js';
import type { Batch } from './batch.js';
import type { Examples } from './examples.js';
import { pack, rowsOf } from './packing.js';
import type { Plan } from './packing.js';

export interface Position {
  epoch: number;
  batch: number;
}

/** The training data's batches. Their order depends only on the seed and the epoch, so a position is all the state. */
export class Batches {
  private planned?: { epoch: number; examples: Examples; plans: Plan[] };

  /** `examplesOf` gives an epoch's examples, which BPE dropout segments anew each time. */
  constructor(
    private readonly examplesOf: (epoch: number) => Examples,
    private readonly batchTokens: number,
    private readonly seed: number,
  ) {}

  count(epoch: number): number {
    return this.plan(epoch).plans.length;
  }

  at({ epoch, batch }: Position): Batch {
    const { examples, plans } = this.plan(epoch);
    const rows = rowsOf(plans[batch]).map((row) => row.map((index) => examples.get(index)));
    return { rows, lengths: plans[batch].lengths };
  }

  after({ epoch, batch }: Position): Position {
    return batch + 1 < this.count(epoch) ? { epoch, batch: batch + 1 } : { epoch: epoch + 1, batch: 0 };
  }

  private plan(epoch: number): { examples: Examples; plans: Plan[] } {
    if (epoch !== this.planned?.epoch) {
      const examples = this.examplesOf(epoch);
      const random = new Random(mixSeeds(this.seed, epoch));
      const order = random.shuffle(Int32Array.from({ length: examples.lengths.length / 2 }, (_, i) => i));
      this.planned = { epoch, examples, plans: random.shuffle(pack(examples.lengths, order, this.batchTokens)) };
    }
    return this.planned;
  }
}
