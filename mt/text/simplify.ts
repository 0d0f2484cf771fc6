export interface Simplification {
  lowercase: boolean;
  removePunctuation: boolean;
}

const PUNCTUATION = /^\p{P}+$/u;

/**
 * A token as a model sees it, or '' when it goes. Only tokens that are all punctuation go, so a word keeps its vowel
 * signs and `3.14` its point.
 */
export function simplifyToken(token: string, { lowercase, removePunctuation }: Simplification): string {
  if (removePunctuation && PUNCTUATION.test(token)) return '';
  return lowercase ? token.toLowerCase() : token;
}
