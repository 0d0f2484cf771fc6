// How figures read in the terminal, the Temporal UI and the report. Workflows import this, and their sandbox is no
// place for the machine's locale.

export function whole(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 pair`, `28,421 pairs`. */
export function count(value: number, noun: string): string {
  return `${whole(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export const SYNTHETIC_NOTE =
  'This run used synthetic data from a small grammar: its scores say nothing about real text.';

/** Users' names stay text where Markdown is shown. */
export const plainMarkdown = (text: string): string =>
  text.replace(/\s*\n\s*/g, ' ').replace(/[\\`*_[\]<>|&$~]/g, '\\$&');
