/** Control characters that are not white space, the soft hyphen, zero-width characters and marks of direction. */
const INVISIBLE = /[^\P{Cc}\t-\r\x85]|[\xAD\u200B\u200C\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF]/gu;

/** Between two emoji, the joiner makes one picture of them; anywhere else it only chooses a glyph. */
const STRAY_JOINER = /\u200D(?:(?<![\p{ExtPict}\p{EMod}]\uFE0F?.)|(?!\p{ExtPict}))/gu;

const ODD_SPACE = /[\s\x85]{2,}|[^\S ]|\x85/g;

/** Whatever the three above could match, found in one quick pass. */
const UNUSUAL = /[^\u0900-\u097F\u2010-\u2027 -~]| {2}/;

/** What every language gets: no invisible characters, single spaces, and Unicode's composed form (NFC). */
export function normalizeUnicode(text: string): string {
  const plain = UNUSUAL.test(text)
    ? text.replace(INVISIBLE, '').replace(STRAY_JOINER, '').replace(ODD_SPACE, ' ')
    : text;
  return compose(plain.trim());
}

/** Up to the thirtieth mark in a row, which is more than any language puts on one letter. */
const UP_TO_A_PILE = /[^]*?(?:\p{M}{30}|$)/gu;

/** NFC sorts a run of marks in quadratic time, so in a long text a pile of them is composed in parts. */
function compose(text: string): string {
  return text.length < 4096 ? text.normalize() : text.replace(UP_TO_A_PILE, (part) => part.normalize());
}
