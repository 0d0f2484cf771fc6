import type { Features } from './features.js';

/**
 * The labels among which one decision is made. A label scores the sum of its parts, so that what is learned about
 * `gen-f` serves every tag that has it, and a part is scored once however many labels share it.
 */
export class Choices {
  /** The distinct parts of all the labels. */
  readonly parts: Int32Array;
  /** For each label, the places of its parts in `parts`. */
  readonly members: number[][];

  constructor(
    readonly labels: number[],
    partsOf: (label: number) => number[] = (label) => [label],
  ) {
    const parts = [...new Set(labels.flatMap(partsOf))].sort((a, b) => a - b);
    this.parts = Int32Array.from(parts);
    this.members = labels.map((label) => partsOf(label).map((part) => parts.indexOf(part)));
  }
}

/** A linear classifier. A feature's weight for a part is at `hash + part`, so its weights lie together in memory. */
export class Classifier {
  protected readonly mask: number;
  private partScores = new Int32Array(0);
  /** The score of each label in the last decision. */
  protected scores = new Int32Array(0);

  /** The number of weights is a power of two. */
  constructor(readonly weights: Int16Array) {
    this.mask = weights.length - 1;
  }

  choose(features: Features, choices: Choices): number {
    return choices.labels[this.best(features, choices)];
  }

  /** The place of the best label; the first wins a tie. */
  protected best({ hashes, length }: Features, { parts, members }: Choices): number {
    if (this.partScores.length < parts.length) this.partScores = new Int32Array(parts.length);
    if (this.scores.length < members.length) this.scores = new Int32Array(members.length);
    const { weights, mask, partScores, scores } = this;
    for (let p = 0; p < parts.length; p++) {
      const part = parts[p];
      let sum = 0;
      for (let f = 0; f < length; f++) sum = (sum + weights[(hashes[f] + part) & mask]) | 0;
      partScores[p] = sum;
    }
    let best = 0;
    for (let label = 0; label < members.length; label++) {
      const places = members[label];
      let sum = 0;
      for (let i = 0; i < places.length; i++) sum += partScores[places[i]];
      scores[label] = sum;
      if (sum > scores[best]) best = label;
    }
    return best;
  }
}
