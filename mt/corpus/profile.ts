import { Fingerprint } from './fingerprint.js';
import { language, LANGUAGE_CODES } from '../text/languages.js';
import type { LanguageCode } from '../text/languages.js';

/** What the cleaning rules need to know of a segment, gathered in one pass over it. */
export interface Profile {
  /** The normalised text. */
  text: string;
  /** Letters of any script, with their vowel signs. */
  letters: number;
  /** Those of them that are in the language's script. */
  native: number;
  /** Runs of digits. */
  numbers: number;
  /** Punctuation and symbols. */
  others: number;
  /** Equal for segments that differ only in case, spacing and punctuation. */
  wording: number;
}

const [UNKNOWN, SPACE, OTHER, DIGIT, LETTER, NATIVE] = [0, 1, 2, 3, 4, 5];

/** The class of each UTF-16 code unit in each language, filled in as they are met. */
const classes = new Map(LANGUAGE_CODES.map((code) => [code, new Uint8Array(0x10000)]));

function classify(character: string, lang: LanguageCode): number {
  if (/[\s\p{Cf}]/u.test(character)) return SPACE;
  if (/\p{N}/u.test(character)) return DIGIT;
  if (!/[\p{L}\p{M}]/u.test(character)) return OTHER;
  return language(lang).script.test(character) ? NATIVE : LETTER;
}

export function profile(raw: string, lang: LanguageCode): Profile {
  const text = language(lang).normalize(raw);
  const lower = text.toLowerCase();
  const table = classes.get(lang) as Uint8Array;
  const hash = new Fingerprint();
  let [letters, native, numbers, others] = [0, 0, 0, 0];
  let previous = SPACE;
  for (let i = 0; i < lower.length; i++) {
    const code = lower.charCodeAt(i);
    if (table[code] === UNKNOWN) table[code] = classify(lower[i], lang);
    const kind = table[code];
    if (kind >= DIGIT) hash.add(code);
    if (kind >= LETTER) letters++;
    if (kind === NATIVE) native++;
    else if (kind === DIGIT && previous !== DIGIT) numbers++;
    else if (kind === OTHER) others++;
    previous = kind;
  }
  return { text, letters, native, numbers, others, wording: hash.value };
}
