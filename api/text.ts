import { language, LANGUAGE_CODES } from '../mt/text/languages.js';
import type { LanguageCode } from '../mt/text/languages.js';
import { checkChoice, checkStrings } from './arguments.js';

/** Normalises a line and splits it into tokens, as training does. */
export function tokenize(line: string, lang: LanguageCode): string[] {
  checkChoice('lang', lang, LANGUAGE_CODES);
  return language(lang).tokenize(line);
}

/** Joins tokens into running text. */
export function detokenize(tokens: string[], lang: LanguageCode): string {
  checkStrings('tokens', tokens);
  checkChoice('lang', lang, LANGUAGE_CODES);
  return language(lang).detokenize(tokens);
}
