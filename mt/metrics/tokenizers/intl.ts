import { splitWords, trimEnd } from './none.js';

/**
 * The international tokeniser of NIST's mteval-v14: it splits off every Unicode symbol, and every punctuation mark
 * that is not inside a number. Like the original, it leaves a mark on a number that ends the line (`2014.`).
 */
export function tokenizeIntl(line: string): string[] {
  return splitWords(
    trimEnd(line)
      .replace(/(\P{N})(\p{P})/gu, '$1 $2 ')
      .replace(/(\p{P})(\P{N})/gu, ' $1 $2')
      .replace(/\p{S}/gu, ' $& '),
  );
}
