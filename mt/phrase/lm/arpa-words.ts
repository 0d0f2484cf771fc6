// ARPA files reserve <unk>, <s> and </s>. A word of the text that looks like one gets a backslash more.
import { FIRST_WORD } from '../vocabulary.js';
import type { Vocabulary } from '../vocabulary.js';

const RESERVED = /^\\*<(?:unk|UNK|\/?s)>$/;

/** What some toolkits write for <unk>. */
export const OTHER_UNKNOWN = '<UNK>';

/** How a file writes each word, by its id. */
export function spellings({ words }: Vocabulary): string[] {
  return words.map((word, id) => (id >= FIRST_WORD && RESERVED.test(word) ? `\\${word}` : word));
}

/** For a word that is not one of the three. */
export function unescapeWord(word: string): string {
  return RESERVED.test(word) ? word.slice(1) : word;
}
