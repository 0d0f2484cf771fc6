import type { Features } from './features.js';

/**
 * The labels among which one decision is made. A label scores the sum of its parts, so that what is learned about
 * `gen-f` serves every tag that has it, and a part is scored once however many labels share it.
 */
export class Choices {
  /** For each label, its parts. */
  readonly parts: number[][];
  /** The groups of four consecutive parts that have to be scored, in order. */
  readonly groups: Int32Array;

  constructor(
    readonly labels: number[],
    partsOf: (label: number) => number[] = (label) => [label],
  ) {
    this.parts = labels.map(partsOf);
    const groups = new Set<number>();
    for (const parts of this.parts) for (const part of parts) groups.add(part >> 2);
    this.groups = Int32Array.from(groups).sort();
  }
}

/**
 * A linear classifier with hashed weights of one byte. A feature's weight for a part is at `4 * hash + part`, so that
 * one read of 32 bits fetches its weights for four parts.
 */
export class Classifier {
  private readonly quads: Int32Array;
  private partScores = new Int32Array(0);
  /** The score of each label in the last decision. */
  protected scores = new Int32Array(0);

  /** The number of weights is a power of two. */
  constructor(readonly weights: Int8Array) {
    this.quads = new Int32Array(weights.buffer, weights.byteOffset, weights.length / 4);
  }

  /** The scores of the choices' parts, by part. The next call overwrites them. */
  score({ hashes, length }: Features, { groups }: Choices): Int32Array {
    const size = groups.length > 0 ? 4 * groups[groups.length - 1] + 4 : 0;
    if (this.partScores.length < size) this.partScores = new Int32Array(size);
    const { quads, partScores } = this;
    const mask = quads.length - 1;
    // Flipping a byte's top bit adds 128 and makes it positive; two such bytes then add up in each half of an integer.
    const offset = 128 * length;
    for (let g = 0; g < groups.length; g++) {
      const group = groups[g];
      let even = 0;
      let odd = 0;
      for (let f = 0; f < length; f++) {
        const quad = quads[(hashes[f] + group) & mask] ^ 0x80808080;
        even = (even + (quad & 0x00ff00ff)) | 0;
        odd = (odd + ((quad >>> 8) & 0x00ff00ff)) | 0;
      }
      partScores[4 * group] = (even & 0xffff) - offset;
      partScores[4 * group + 1] = (odd & 0xffff) - offset;
      partScores[4 * group + 2] = (even >>> 16) - offset;
      partScores[4 * group + 3] = (odd >>> 16) - offset;
    }
    return partScores;
  }

  /** The best label; the first wins a tie. */
  choose(features: Features, choices: Choices): number {
    const { labels, parts } = choices;
    if (this.scores.length < labels.length) this.scores = new Int32Array(labels.length);
    const { scores } = this;
    const partScores = this.score(features, choices);
    let best = 0;
    for (let label = 0; label < labels.length; label++) {
      const own = parts[label];
      let sum = 0;
      for (let i = 0; i < own.length; i++) sum += partScores[own[i]];
      scores[label] = sum;
      if (sum > scores[best]) best = label;
    }
    return labels[best];
  }
}
