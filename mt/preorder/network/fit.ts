import type { Progress } from '../../progress.js';
import { Random } from '../../random.js';
import type { FeatureIds, Network } from './network.js';
import type { Parameter } from './tensor.js';

/** A sentence, with each word's place in the target's order. */
export interface Example {
  features: FeatureIds;
  places: Uint8Array;
}

const EPOCHS = 3;
/** A small corpus is read more often, until there have been this many updates. */
const MIN_STEPS = 200;
const BATCH = 8;
const WARM_UP = 0.02;
const DENSE_RATE = 0.012;
const EMBEDDING_RATE = 0.07;
const MOMENTUM = 0.9;
const SQUARE_DECAY = 0.99;
/** The share of features hidden in each example, so that rare words are not learned by heart. */
const DROPOUT = 0.05;

/** Adam, for a parameter that every batch uses. */
class Adam {
  private readonly means: Float64Array;
  private readonly squares: Float64Array;
  private steps = 0;

  constructor(private readonly parameter: Parameter) {
    this.means = new Float64Array(parameter.values.length);
    this.squares = new Float64Array(parameter.values.length);
  }

  update(rate: number): void {
    const { means, squares } = this;
    const { values, gradient } = this.parameter;
    const size = (rate * Math.sqrt(1 - SQUARE_DECAY ** ++this.steps)) / (1 - MOMENTUM ** this.steps);
    for (let i = 0; i < values.length; i++) {
      means[i] = MOMENTUM * means[i] + (1 - MOMENTUM) * gradient[i];
      squares[i] = SQUARE_DECAY * squares[i] + (1 - SQUARE_DECAY) * gradient[i] * gradient[i];
      values[i] -= (size * means[i]) / (Math.sqrt(squares[i]) + 1e-8);
    }
    gradient.fill(0);
  }
}

/** RMSProp with one rate for each row, for a table of which a batch uses a few rows. A new row starts slowly. */
class RowRmsProp {
  private readonly squares: Float64Array;

  constructor(private readonly parameter: Parameter) {
    this.squares = new Float64Array(parameter.rows).fill(1);
  }

  update(rows: Iterable<number>, rate: number): void {
    const { values, gradient, width } = this.parameter;
    for (const row of rows) {
      const end = (row + 1) * width;
      let square = 0;
      for (let i = row * width; i < end; i++) square += gradient[i] * gradient[i];
      const size = rate / Math.sqrt((this.squares[row] = SQUARE_DECAY * this.squares[row] + square / width));
      for (let i = row * width; i < end; i++) {
        values[i] -= size * gradient[i];
        gradient[i] = 0;
      }
    }
  }
}

/** Trains a network from random weights. Progress is in updates. */
export function fit(network: Network, examples: Example[], progress?: Progress): void {
  const random = new Random(1);
  for (const parameter of Object.values(network.parameters)) parameter.initialise(random);
  const dense = Object.values(network.dense).map((parameter) => new Adam(parameter));
  const embeddings = new RowRmsProp(network.embeddings);
  const steps = Math.max(MIN_STEPS, Math.ceil((EPOCHS * examples.length) / BATCH));
  let waiting: Example[] = [];
  for (let step = 1; step <= steps; step++) {
    if (waiting.length === 0) waiting = random.shuffle([...examples]);
    const rows = new Set<number>();
    for (const { features, places } of waiting.splice(-BATCH)) {
      const kept = features.map((id) => (random.next() < DROPOUT ? -1 : id));
      for (const id of kept) if (id >= 0) rows.add(id);
      network.learn(kept, places);
    }
    const share = Math.min(step / (WARM_UP * steps), 1 - (step - 1) / steps);
    for (const adam of dense) adam.update(share * DENSE_RATE);
    embeddings.update(rows, share * EMBEDDING_RATE);
    if (step % 100 === 0 || step === steps) progress?.(step, steps);
  }
  // The stored file has single precision, and must give the same orders.
  for (const { values } of Object.values(network.parameters)) values.set(new Float32Array(values));
}
