import { mix } from '../hash.js';
import { Classifier } from './classifier.js';
import type { Choices } from './classifier.js';
import type { Features } from './features.js';

/** The right label must win by this much, or the weights move. */
export const MARGIN = 25;
/** The share of features hidden in each example, so that none is relied on alone. */
const DROPOUT = 0.25;
const MAX_WEIGHT = 127;

/** An averaged perceptron with a margin and feature dropout. */
export class Perceptron extends Classifier {
  /** The sum of each update times the step at which it was made, from which the average follows. */
  private readonly weightedUpdates: Float64Array;
  private step = 0;

  constructor(bits: number) {
    super(new Int8Array(2 ** bits));
    this.weightedUpdates = new Float64Array(2 ** bits);
  }

  nextExample(): void {
    this.step++;
  }

  /** Learns from one decision. Returns the label that it would have chosen. */
  learn(features: Features, choices: Choices, gold: number): number {
    this.nextExample();
    const chosen = this.choose(features, choices);
    const { labels, parts } = choices;
    const right = labels.indexOf(gold);
    if (right < 0 || labels.length === 1) return chosen;
    const { scores } = this;
    let rival = right === 0 ? 1 : 0;
    for (let i = 0; i < labels.length; i++) if (i !== right && scores[i] > scores[rival]) rival = i;
    if (scores[right] - scores[rival] < MARGIN) {
      for (const part of parts[right]) if (!parts[rival].includes(part)) this.update(features, part, 1);
      for (const part of parts[rival]) if (!parts[right].includes(part)) this.update(features, part, -1);
    }
    return chosen;
  }

  override score(features: Features, choices: Choices): Int32Array {
    return super.score(this.dropOut(features), choices);
  }

  update(features: Features, part: number, change: 1 | -1): void {
    const { hashes, length } = this.dropOut(features);
    const { weights, weightedUpdates, step } = this;
    for (let f = 0; f < length; f++) {
      const i = ((hashes[f] << 2) + part) & (weights.length - 1);
      if (weights[i] === change * MAX_WEIGHT) continue;
      weights[i] += change;
      weightedUpdates[i] += change * step;
    }
  }

  /** Starts again from nothing, but keeps the past in the average, which so becomes the vote of several learners. */
  restart(): void {
    const { weights, weightedUpdates, step } = this;
    for (let i = 0; i < weights.length; i++) weightedUpdates[i] -= weights[i] * step;
    weights.fill(0);
  }

  /** The weights averaged over all steps, scaled to fill a byte. */
  averaged(): Int8Array {
    const { weights, weightedUpdates, step } = this;
    const means = weightedUpdates.map((total, i) => weights[i] - total / (step || 1));
    const largest = means.reduce((most, mean) => Math.max(most, Math.abs(mean)), 1);
    return weights.map((_, i) => Math.round((means[i] * MAX_WEIGHT) / largest));
  }

  /** Drops features in place: the same ones throughout an example, so that its update matches its search. */
  private dropOut(features: Features): Features {
    const { hashes, length } = features;
    const salt = mix(1, this.step);
    let kept = 0;
    for (let f = 0; f < length; f++) {
      hashes[kept] = hashes[f];
      kept += Number((mix(hashes[f], salt) & 255) >= DROPOUT * 256);
    }
    features.length = kept;
    return features;
  }
}
