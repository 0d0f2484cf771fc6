// The output of Indic NLP's default Hindi normaliser and `trivial_tokenize`, oddities included.

const FOLDS: [RegExp, string][] = [
  [/[\uFEFF\uFFFE\u2060\xAD\u200C]|\u200D/g, ''],
  [/[\u200B\xA0\t]/g, ' '],
  [/[„“”]/g, '"'],
  [/[´‘‚’]/g, "'"],
  [/''/g, '"'],
  [/–/g, '-'],
  [/—/g, ' - '],
  [/…/g, '...'],
  [/\u0972/g, 'ए'],
  [/\|/g, '।'],
  [/([\u0900-\u097F]):/g, '$1\u0903'],
];

const WITH_NUKTA = /[\u0929\u0931\u0934\u0958-\u095F]/g;

/** ASCII punctuation but the backslash, and the dandas of Devanagari, Meetei Mayek and Ol Chiki. */
const PUNCTUATION = String.raw`!-/:-@[\]-\x60{-~।॥\uAAF0\uAAF1\uABEB-\uABEF\u1C7E\u1C7F`;
const TOKEN = new RegExp(`[^ ${PUNCTUATION}]+|[^ ]`, 'g');

const SPLIT_NUMBER = /(?<!\d)\d+(?: [,.:/] \d+)+/g;

export function tokenizeAsIndicNlp(text: string): string {
  const normal = FOLDS.reduce((folded, [from, to]) => folded.replace(from, to), text);
  const tokens = normal.replace(WITH_NUKTA, (letter) => letter.normalize('NFD')).match(TOKEN) ?? [];
  // A number is put together again, unless it begins the line.
  return tokens.join(' ').replace(SPLIT_NUMBER, (number, at) => (at === 0 ? number : number.replaceAll(' ', '')));
}
