import { splitWords } from './none.js';

/** ASCII punctuation, less the apostrophe and the three marks that can belong to a number. */
const SYMBOL = /[!"#$%&()*+/:;<=>?@[\\\]^_`{|}~]/g;

/** The tokeniser of NIST's mteval-v13a, which WMT uses. It knows ASCII punctuation only, so not the danda. */
export function tokenize13a(line: string): string[] {
  // The order is NIST's, under which `&amp;lt;` is unescaped twice.
  const text = line
    .replaceAll('<skipped>', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
  return splitWords(
    ` ${text} `
      .replace(SYMBOL, ' $& ')
      .replace(/(\D)([.,])/g, '$1 $2 ')
      .replace(/([.,])(\D)/g, ' $1 $2')
      .replace(/(\d)-/g, '$1 - '),
  );
}
