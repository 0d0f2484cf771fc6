// ARPA files reserve <unk>, <s> and </s>. A word of the text that looks like one gets a backslash more.
const RESERVED = /^\\*<(?:unk|UNK|\/?s)>$/;

export function escapeWord(word: string): string {
  return RESERVED.test(word) ? `\\${word}` : word;
}

/** For a word that is not one of the three. */
export function unescapeWord(word: string): string {
  return RESERVED.test(word) ? word.slice(1) : word;
}
