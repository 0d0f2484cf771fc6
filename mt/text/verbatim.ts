// Tokens that a translation must carry over as they are.
import { language } from './languages.js';
import type { LanguageCode } from './languages.js';

const ADDRESS = /^www\.|:\/\/|.@./;
const MARKUP = /^[[\]{}|@]+$/;

export function isAddress(token: string): boolean {
  return ADDRESS.test(token);
}

export function isMarkup(token: string): boolean {
  return MARKUP.test(token);
}

/** Markup, or a word that is not in the language's script. */
export function isForeign(token: string, lang: LanguageCode): boolean {
  return isMarkup(token) || (/\p{L}/u.test(token) && !language(lang).script.test(token));
}
