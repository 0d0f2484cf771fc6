import { MAX_LENGTH, pairIndex, relation, RELATIONS, relationTable } from '../relations.js';
import { Linear } from './linear.js';
import { Parameter } from './tensor.js';
import type { Tensor } from './tensor.js';

const HIDDEN = 32;
/** Distances up to 4 are told apart, and longer ones ever more roughly. */
const DISTANCE_BANDS = Uint8Array.from({ length: MAX_LENGTH }, (_, d) => Math.min(d, Math.floor(2 * Math.log2(d + 1))));

/**
 * Gives the probabilities of a pair's relations from the two words, their distance and the strongest breaks between
 * them. Whether two words change places is settled where their phrases meet, and a maximum over the gaps finds that.
 */
export class PairClassifier {
  /** [length, as the earlier word | as the later word | the gap after it] */
  readonly roles: Linear;
  readonly distances = new Parameter(DISTANCE_BANDS[MAX_LENGTH - 1] + 1, HIDDEN, 0);
  readonly weights = new Parameter(HIDDEN, RELATIONS, 0);
  readonly probabilities = relationTable();
  private readonly hidden = new Float64Array(HIDDEN);
  /** For each hidden unit, where in `roles` its strongest break is. */
  private readonly breaks = new Int32Array(HIDDEN);

  constructor(input: Tensor) {
    this.roles = new Linear(input, 3 * HIDDEN);
  }

  forward(length: number): void {
    this.roles.forward(length);
    for (let i = 0; i < length; i++) for (let j = i + 1; j < length; j++) this.classify(i, j);
  }

  /** Goes forward and back, given each word's place in the target's order. Returns the cross-entropy. */
  learn(places: ArrayLike<number>): number {
    const { length } = places;
    this.roles.forward(length);
    this.roles.output.gradient.fill(0, 0, length * 3 * HIDDEN);
    let loss = 0;
    for (let i = 0; i < length; i++) {
      for (let j = i + 1; j < length; j++) {
        const right = relation(places[i], places[j]);
        // Far pairs are many and say much the same, so each counts for less.
        const weight = 1 / (j - i);
        this.classify(i, j);
        loss -= weight * Math.log(this.probabilities[pairIndex(i, j) + right]);
        this.propagate(i, j, right, weight);
      }
    }
    this.roles.backward(length);
    return loss;
  }

  /** It carries the breaks on from the pair before, so `j` must count up from `i + 1`. */
  private classify(i: number, j: number): void {
    const { hidden, breaks, probabilities } = this;
    const roles = this.roles.output.values;
    const distances = this.distances.values;
    const weights = this.weights.values;
    const earlier = 3 * i * HIDDEN;
    const later = (3 * j + 1) * HIDDEN;
    const gap = (3 * j - 1) * HIDDEN;
    const band = DISTANCE_BANDS[j - i] * HIDDEN;
    if (j === i + 1) for (let k = 0; k < HIDDEN; k++) breaks[k] = gap + k;
    let s0 = 0;
    let s1 = 0;
    let s2 = 0;
    let s3 = 0;
    for (let k = 0; k < HIDDEN; k++) {
      // Arithmetic stands in for branches that the processor could not predict.
      const strongest = (breaks[k] += (gap + k - breaks[k]) & -Number(roles[gap + k] > roles[breaks[k]]));
      const sum = roles[earlier + k] + roles[later + k] + roles[strongest] + distances[band + k];
      const unit = (hidden[k] = 0.5 * (sum + Math.abs(sum)));
      s0 += unit * weights[RELATIONS * k];
      s1 += unit * weights[RELATIONS * k + 1];
      s2 += unit * weights[RELATIONS * k + 2];
      s3 += unit * weights[RELATIONS * k + 3];
    }
    const e1 = odds(s1 - s0);
    const e2 = odds(s2 - s0);
    const e3 = odds(s3 - s0);
    const at = pairIndex(i, j);
    const first = (probabilities[at] = 1 / (1 + e1 + e2 + e3));
    probabilities[at + 1] = e1 * first;
    probabilities[at + 2] = e2 * first;
    probabilities[at + 3] = e3 * first;
  }

  /** Adds the gradient for the pair that has just been classified. */
  private propagate(i: number, j: number, right: number, weight: number): void {
    const { hidden, breaks, probabilities } = this;
    const roles = this.roles.output.gradient;
    const distances = this.distances.gradient;
    const { values: weights, gradient } = this.weights;
    const earlier = 3 * i * HIDDEN;
    const later = (3 * j + 1) * HIDDEN;
    const band = DISTANCE_BANDS[j - i] * HIDDEN;
    const at = pairIndex(i, j);
    const e0 = weight * (probabilities[at] - Number(right === 0));
    const e1 = weight * (probabilities[at + 1] - Number(right === 1));
    const e2 = weight * (probabilities[at + 2] - Number(right === 2));
    const e3 = weight * (probabilities[at + 3] - Number(right === 3));
    for (let k = 0; k < HIDDEN; k++) {
      const unit = hidden[k];
      if (unit === 0) continue;
      const w = RELATIONS * k;
      const error = e0 * weights[w] + e1 * weights[w + 1] + e2 * weights[w + 2] + e3 * weights[w + 3];
      gradient[w] += e0 * unit;
      gradient[w + 1] += e1 * unit;
      gradient[w + 2] += e2 * unit;
      gradient[w + 3] += e3 * unit;
      roles[earlier + k] += error;
      roles[later + k] += error;
      roles[breaks[k]] += error;
      distances[band + k] += error;
    }
  }
}

/** The exponential, kept from overflowing. */
function odds(logit: number): number {
  return Math.exp(logit < 50 ? logit : 50);
}
