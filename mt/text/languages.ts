import { english } from './english.js';
import { hindi } from './hindi.js';
import type { Language as AnyLanguage } from './language.js';

export const LANGUAGE_CODES = ['hi', 'en'] as const;

export type LanguageCode = (typeof LANGUAGE_CODES)[number];

export type Language = AnyLanguage<LanguageCode>;

const LANGUAGES: Record<LanguageCode, Language> = { hi: hindi, en: english };

export function language(code: LanguageCode): Language {
  return LANGUAGES[code];
}
