const DEVANAGARI_ZERO = 0x966;

/** The runs of digits in a text, whatever their script, grouping or leading zeros. */
function numbersIn(text: string): string[] {
  const western = text.replace(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - DEVANAGARI_ZERO));
  const runs = western.match(/\d+(?:, ?\d{2,3}(?!\d))*/g) ?? [];
  return runs.map((run) => run.replace(/\D/g, '').replace(/^0+|0+$/g, ''));
}

/** Whether both sides give numbers in digits and share none. */
export function numbersDisagree(source: string, target: string): boolean {
  const [ours, theirs] = [numbersIn(source), new Set(numbersIn(target))];
  return ours.length > 0 && theirs.size > 0 && !ours.some((number) => theirs.has(number));
}
