// ARPA files reserve <unk>, <s> and </s>. A word of the text that looks like one gets a backslash more.
import { FIRST_WORD } from '../vocabulary.js';

const RESERVED = /^\\*<(?:unk|UNK|\/?s)>$/;

/** What some toolkits write for <unk>. */
export const OTHER_UNKNOWN = '<UNK>';

export function escapeWord(word: string, id: number): string {
  return id >= FIRST_WORD && RESERVED.test(word) ? `\\${word}` : word;
}

/** For a word that is not one of the three. */
export function unescapeWord(word: string): string {
  return RESERVED.test(word) ? word.slice(1) : word;
}
