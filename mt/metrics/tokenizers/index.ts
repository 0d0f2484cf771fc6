import { tokenize13a } from './13a.js';
import { tokenizeIntl } from './intl.js';
import { splitWords } from './none.js';

export const TOKENIZER_NAMES = ['13a', 'intl', 'none'] as const;

export type TokenizerName = (typeof TOKENIZER_NAMES)[number];

export const TOKENIZERS: Record<TokenizerName, (line: string) => string[]> = {
  '13a': tokenize13a,
  intl: tokenizeIntl,
  none: splitWords,
};

/** `13a`, which published scores use, unless most words are Devanagari: it would leave the danda on its word. */
export function defaultTokenizer(references: string[][]): TokenizerName {
  let lead = 0;
  for (const line of references.flat()) {
    lead += line.match(/\p{Script=Devanagari}+/gu)?.length ?? 0;
    lead -= line.match(/\p{Script=Latin}+/gu)?.length ?? 0;
  }
  return lead > 0 ? 'intl' : '13a';
}
