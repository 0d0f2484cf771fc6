// How sure the preorderer is of its order, so that a decoder can undo its doubtful choices and keep its confident ones.
import { FAR_AFTER, FAR_BEFORE, JUST_AFTER, JUST_BEFORE, pairIndex } from './relations.js';

/** Floors under the probabilities, since the network is never as sure as it says. */
const PRECEDENCE_FLOOR = 0.02;
const ADJACENCY_FLOOR = 0.01;
/** The log probability that a line starts with another word than the first in its new order. */
const OTHER_START = -2;

/** A passage that starts at token `start` of its line, with its own order and table of relations. */
interface OrderedPassage {
  start: number;
  order: number[];
  relations: Float32Array;
}

/** A line's order, and scores for leaving it. Words are given by their new positions; the order itself scores 0. */
export class Preferences {
  /** The index of the token at each new position. */
  readonly order: number[];
  private readonly passageAt: OrderedPassage[];

  constructor(passages: OrderedPassage[]) {
    this.order = passages.flatMap(({ start, order }) => order.map((index) => start + index));
    this.passageAt = passages.flatMap((passage) => passage.order.map(() => passage));
  }

  /** For translating `word` while an earlier one is `skipped`: the log odds of that order, over their distance. */
  precedence(word: number, skipped: number): number {
    const before = this.probability(word, skipped, JUST_AFTER) + this.probability(word, skipped, FAR_AFTER);
    return Math.log((before + PRECEDENCE_FLOOR) / (1 - before + PRECEDENCE_FLOOR)) / (word - skipped);
  }

  /** For translating `word` straight after `previous` (-1 at the start), against doing so after `word - 1`. */
  adjacency(previous: number, word: number): number {
    return this.follows(previous, word) - this.follows(word - 1, word);
  }

  private follows(previous: number, word: number): number {
    if (previous < 0) return word === 0 ? 0 : OTHER_START;
    return Math.log(this.probability(previous, word, JUST_AFTER) + ADJACENCY_FLOOR);
  }

  /** That `second` stands just after `first`, or far after it. Passages are taken to keep their order. */
  private probability(first: number, second: number, relation: number): number {
    if (first === second) return 0;
    if (this.passageAt[first] !== this.passageAt[second]) {
      return Number(relation === JUST_AFTER ? second === first + 1 : second > first + 1);
    }
    const { start, order, relations } = this.passageAt[first];
    const [a, b] = [order[first - start], order[second - start]];
    const mirrored = relation === JUST_AFTER ? JUST_BEFORE : FAR_BEFORE;
    return relations[a < b ? pairIndex(a, b) + relation : pairIndex(b, a) + mirrored];
  }
}
