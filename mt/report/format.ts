// How figures read in the terminal, the Temporal UI and the report. Workflows import this, and their sandbox is no
// place for the machine's locale.

export function whole(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 pair`, `28,421 pairs`. */
export function count(value: number, noun: string): string {
  return `${whole(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function describeValidation(validation: {
  step: number;
  loss: number;
  perplexity: number;
  bleu: number;
}): string {
  const { step, loss, perplexity, bleu } = validation;
  return `step ${whole(step)}: loss ${loss.toFixed(3)}, dev perplexity ${perplexity.toFixed(2)}, dev BLEU ${bleu.toFixed(2)}`;
}

export function describeFilter({
  read,
  kept,
  dropped,
}: {
  read: number;
  kept: number;
  dropped: Record<string, number>;
}): string {
  const reasons = Object.entries(dropped).flatMap(([rule, pairs]) => (pairs > 0 ? `${rule} ${whole(pairs)}` : []));
  return `kept ${whole(kept)} of ${count(read, 'pair')}${reasons.length > 0 ? ` (dropped: ${reasons.join(', ')})` : ''}`;
}

export const SYNTHETIC_NOTE =
  'This run used synthetic data from a small grammar: its scores say nothing about real text.';

/** Users' names stay text where Markdown is shown. */
export const plainMarkdown = (text: string): string =>
  text.replace(/\s*\n\s*/g, ' ').replace(/[\\`*_[\]<>|&$~]/g, '\\$&');
