// What is known of a training run from its validations. Workflows import this, so it needs nothing of Node.
import { whole } from '../../format.js';

export interface Validation {
  step: number;
  /** The mean training cross-entropy per target token since the validation before. */
  loss: number;
  /** On the dev set; BLEU is that of greedy search. */
  perplexity: number;
  bleu: number;
  /** Time spent training and validating so far. */
  seconds: number;
}

export interface History {
  step: number;
  totalSteps: number;
  validations: Validation[];
  /** What it runs on, and in which precision. */
  device?: string;
  /** What each batch has had to be cut into, to fit in memory. */
  pieces?: number;
}

export function describeDevice({ device, pieces = 1 }: History): string {
  return `${device ? ` on the ${device}` : ''}${pieces > 1 ? `, each batch in ${pieces} pieces to fit in memory` : ''}`;
}

/** The one with the highest BLEU; perplexity breaks ties, as when BLEU is still zero. */
export function bestValidation(validations: Validation[]): Validation {
  return validations.reduce((best, next) =>
    (next.bleu - best.bleu || best.perplexity - next.perplexity) > 0 ? next : best,
  );
}

/** Whether the last `patience` validations have brought neither a higher BLEU nor a lower perplexity. */
export function hasStalled(validations: Validation[], patience: number): boolean {
  const [earlier, recent] = [validations.slice(0, -patience), validations.slice(-patience)];
  const matched = ({ bleu, perplexity }: Validation): boolean =>
    earlier.some((past) => past.bleu >= bleu) && earlier.some((past) => past.perplexity <= perplexity);
  return recent.length === patience && recent.every(matched);
}

export function describeValidation({ step, loss, perplexity, bleu }: Validation): string {
  return `step ${whole(step)}: loss ${loss.toFixed(3)}, dev perplexity ${perplexity.toFixed(2)}, dev BLEU ${bleu.toFixed(2)}`;
}
