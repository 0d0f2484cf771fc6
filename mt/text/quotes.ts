/** The words of a language that tell which way a straight quote faces. */
export interface QuoteClues {
  /** A verb of saying. */
  reporting: RegExp;
  /** A word that an apostrophe alone makes possessive. */
  plural?: RegExp;
}

/**
 * For each place of a straight quote, whether it opens. Counting is not enough: its partner may be in another
 * sentence, and a single quote may be an apostrophe.
 */
export function openingQuotes(
  tokens: string[],
  quote: string,
  { reporting, plural }: QuoteClues,
): Map<number, boolean> {
  const places = [...tokens.keys()].filter((i) => tokens[i] === quote);
  const reports = (from: number, to: number): boolean =>
    tokens.slice(Math.max(0, from), to).some((token) => reporting.test(token));
  const mayBePossessive = (i: number): boolean => quote === "'" && plural !== undefined && plural.test(tokens[i - 1]);

  function opens(n: number, inside: boolean): boolean {
    const i = places[n];
    const hasPartner = (places.length - n) % 2 === 0;
    if (i === 0) return true;
    if (i === tokens.length - 1 || /^[,;:!?).।]$/.test(tokens[i + 1])) return false;
    if (/^[([“‘:]$/.test(tokens[i - 1])) return true;
    if (inside) return false;
    if (mayBePossessive(i)) return hasPartner && !mayBePossessive(places[n + 1]);
    // he said, "Go   but   go," he said
    return !(/^[,?!]$/.test(tokens[i - 1]) && !reports(i - 3, i) && reports(i + 1, i + 4));
  }

  let inside = false;
  return new Map(places.map((i, n) => [i, (inside = opens(n, inside))]));
}
