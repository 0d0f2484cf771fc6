// What is known of tuning from its rounds. Workflows import this, so it needs nothing of Node.
import type { Weights } from '../features.js';

/** A translation of the dev set. Round 0 has the initial weights. */
export interface Round {
  round: number;
  /** On lower-cased tokens. */
  bleu: number;
  /** Time spent tuning so far. */
  seconds: number;
}

export type WeightedRound = Round & { weights: Weights };

export function bestRound<Kind extends Round>(rounds: Kind[]): Kind {
  return rounds.reduce((best, next) => (next.bleu > best.bleu ? next : best));
}

export function describeRound({ round, bleu }: Round): string {
  return `round ${round}: dev BLEU ${bleu.toFixed(2)}`;
}
