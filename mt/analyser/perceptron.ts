import { Random } from '../random.js';
import { Classifier } from './classifier.js';
import type { Choices } from './classifier.js';
import type { Features } from './features.js';

/** The right label must win by this much, or the weights move. */
const MARGIN = Number(process.env.MARGIN ?? 30);
/** The share of features hidden at each decision, so that none is relied on alone. */
const DROPOUT = Number(process.env.DROPOUT ?? 0.2);

/** An averaged perceptron with a margin and feature dropout. */
export class Perceptron extends Classifier {
  /** Each update times the step at which it was made, from which the average follows (Daumé's trick). */
  private readonly weightedUpdates: Float64Array;
  private readonly random = new Random(1);
  private step = 0;

  constructor(bits: number) {
    super(new Int16Array(2 ** bits));
    this.weightedUpdates = new Float64Array(2 ** bits);
  }

  /** Learns from one decision, whose features it overwrites. Returns the label that it would have chosen. */
  learn(features: Features, choices: Choices, gold: number): number {
    this.dropOut(features);
    const best = this.best(features, choices);
    const right = choices.labels.indexOf(gold);
    if (right >= 0 && choices.labels.length > 1) {
      const { scores } = this;
      let rival = right === 0 ? 1 : 0;
      for (let i = 0; i < choices.labels.length; i++) if (i !== right && scores[i] > scores[rival]) rival = i;
      if (scores[right] - scores[rival] < MARGIN) {
        this.update(features, choices, right, 1);
        this.update(features, choices, rival, -1);
      }
      this.step++;
    }
    return choices.labels[best];
  }

  /** The weights averaged over all steps, scaled to fit a byte each. */
  averaged(): Classifier {
    const { weights, weightedUpdates, step } = this;
    const means = weightedUpdates.map((total, i) => weights[i] - total / (step || 1));
    const largest = means.reduce((most, mean) => Math.max(most, Math.abs(mean)), 1);
    return new Classifier(weights.map((_, i) => Math.round((means[i] * 127) / largest)));
  }

  private dropOut(features: Features): void {
    const { hashes, length } = features;
    let kept = 0;
    for (let f = 0; f < length; f++) if (this.random.next() >= DROPOUT) hashes[kept++] = hashes[f];
    features.length = kept;
  }

  private update({ hashes, length }: Features, { parts, members }: Choices, label: number, change: number): void {
    for (const place of members[label]) {
      for (let f = 0; f < length; f++) {
        const i = (hashes[f] + parts[place]) & this.mask;
        this.weights[i] += change;
        this.weightedUpdates[i] += change * this.step;
      }
    }
  }
}
