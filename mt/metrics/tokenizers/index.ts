import { scanner13a } from './13a.js';
import { intlScanner } from './intl.js';
import { plainScanner } from './none.js';
import type { Scanner } from './scanner.js';

export const TOKENIZER_NAMES = ['13a', 'intl', 'none'] as const;

export type TokenizerName = (typeof TOKENIZER_NAMES)[number];

export const SCANNERS: Record<TokenizerName, Scanner> = { '13a': scanner13a, intl: intlScanner, none: plainScanner };

/** `13a`, which published scores use, unless most words are Devanagari: it would leave the danda on its word. */
export function defaultTokenizer(references: string[][]): TokenizerName {
  const text = references.map((lines) => lines.join('\n')).join('\n');
  const [devanagari, latin] = [/\p{Script=Devanagari}+/gu, /\p{Script=Latin}+/gu];
  // The words of the two scripts are paired off until one script has none left.
  while (devanagari.test(text)) if (!latin.test(text)) return 'intl';
  return '13a';
}
