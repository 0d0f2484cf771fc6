// Telling which language a file, a column or a text is in.
import { language, LANGUAGE_CODES } from '../text/languages.js';
import type { LanguageCode } from '../text/languages.js';

/** Spellings differ in case, in the nukta, and in a nasal written as a letter or a dot. */
const fold = (word: string): string => word.toLowerCase().normalize('NFD').replaceAll('\u093c', '').replaceAll('न्', 'ं');

let names: Map<string, LanguageCode> | undefined;

/** Each language by its name in each of the languages. Asking for the names is slow, and most files need none. */
function languageNamed(word: string): LanguageCode | undefined {
  names ??= new Map(
    LANGUAGE_CODES.flatMap((locale) =>
      LANGUAGE_CODES.map((code) => [fold(new Intl.DisplayNames(locale, { type: 'language' }).of(code) ?? code), code]),
    ),
  );
  return names.get(word);
}

/** The words of a name such as `train.hi`, `hin_Deva` or `englishSentence2`. */
export function wordsOf(name: string): string[] {
  return (
    name
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .match(/[\p{L}\p{M}]+|\d+/gu)
      ?.map(fold) ?? []
  );
}

/** The language that a word is the name or the two- or three-letter code of. */
export function languageCalled(word: string): LanguageCode | undefined {
  const tag = /^[a-z]{2,3}$/.test(word) ? new Intl.Locale(word).language : word;
  return LANGUAGE_CODES.find((code) => code === tag) ?? languageNamed(word);
}

/** The language that a name mentions last. A pair, as in `train.hi-en`, names neither of its languages. */
export function languageInName(name: string): LanguageCode | undefined {
  const withoutPairs = name.replace(/(?<![a-z])([a-z]+)[-_](?=([a-z]+))/gi, (all, first: string, second: string) =>
    languageCalled(fold(first)) && languageCalled(fold(second)) ? ' pair' : all,
  );
  return wordsOf(withoutPairs).map(languageCalled).findLast(Boolean);
}

const SAMPLE_CHARACTERS = 100_000;

const LETTERS = LANGUAGE_CODES.map((code) => {
  const { source, flags } = language(code).script;
  return new RegExp(source, `${flags}g`);
});

/** The language in whose script most of a text's letters are. Of several with that script, one of `codes` is preferred. */
export function languageOfText(text: string, codes: LanguageCode[]): LanguageCode | undefined {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const counts = LETTERS.map((letter) => sample.match(letter)?.length ?? 0);
  const most = Math.max(...counts);
  if (most === 0) return undefined;
  const best = counts.indexOf(most);
  return codes.find((code) => language(code).script.source === LETTERS[best].source) ?? LANGUAGE_CODES[best];
}

/** Whether each language has a cell in its script. */
export function holdsAll(cells: string[], codes: LanguageCode[]): boolean {
  const found = cells.map((cell) => languageOfText(cell, codes));
  return codes.every((code) => found.includes(code));
}
