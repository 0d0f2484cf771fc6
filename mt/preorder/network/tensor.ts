import type { Random } from '../../random.js';
import { MAX_LENGTH } from '../relations.js';

/** Rows of numbers, and the gradient of the loss with respect to each. */
export class Tensor {
  readonly values: Float64Array;
  readonly gradient: Float64Array;

  constructor(
    readonly rows: number,
    readonly width: number,
  ) {
    this.values = new Float64Array(rows * width);
    this.gradient = new Float64Array(rows * width);
  }
}

/** A row for each token of the current sentence, used again for the next one. */
export function activations(width: number): Tensor {
  return new Tensor(MAX_LENGTH, width);
}

/** Weights that are learned, starting from random numbers with the given deviation. */
export class Parameter extends Tensor {
  constructor(
    rows: number,
    width: number,
    private readonly deviation: number,
  ) {
    super(rows, width);
  }

  initialise(random: Random): void {
    const limit = Math.sqrt(3) * this.deviation;
    for (let i = 0; i < this.values.length; i++) this.values[i] = (2 * random.next() - 1) * limit;
  }
}
