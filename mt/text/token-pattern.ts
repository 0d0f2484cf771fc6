// The kinds of token that all languages share. Every repetition is bounded, or else consumes what it has read, so
// that matching takes linear time.
const { raw } = String;

/** Marks count as letters: vowel signs, the virama and the nukta are part of the word. */
export const LETTER = raw`[\p{L}\p{M}\p{N}]`;

/** It may hold brackets in pairs, and does not end in the sentence's punctuation. */
const ADDRESS = raw`(?:(?:https?|ftp|HTTPS?)://|www\.)(?:[^\s()[\]<>"“”‘’।॥]|\([^\s()]*\))+(?<![.,;:!?'…])`;
const EMAIL = raw`[A-Za-z\d][\w.%+\-]{0,63}@[A-Za-z\d\-]{1,63}(?:\.[A-Za-z\d\-]{1,63})+`;
const HANDLE = raw`(?<![^ (])[@#](?=\p{L})(?:${LETTER}|_)+`;
const ENTITY = raw`&#?\w{1,10};`;
const TAG = raw`</?[A-Za-z]\w{0,15}/?>`;

const PICTURE = raw`\p{ExtPict}[\p{EMod}\uFE0F\u{E0020}-\u{E007F}]*`;
const EMOJI = raw`\p{RI}{2}|[#*]\uFE0F?\u20E3|${PICTURE}(?:\u200D${PICTURE})*`;

/** A minus sign or a decimal point that begins a number. */
const SIGN = raw`(?<![^ (])[\-+−.](?=\p{Nd})`;

/** What joins the parts of 1,25,000 or 10:30, and of example.com, AT&T, O'Brien or COVID-19. */
const JOINERS = [
  raw`(?<=\p{Nd})[.,:/\-–](?=\p{Nd})`,
  ENTITY,
  raw`(?<=[A-Za-zÀ-ɏ\d])[.&'’\-+=@$](?=[A-Za-zÀ-ɏ\d])`,
  '_',
];

/** `...`, `--`, `|||` and `@@` are one token each, but two brackets or quotes are two. */
const SYMBOL_RUN = raw`(?<symbol>[.\-|@*#=+_~<>/\\&^%$:\x60])\k<symbol>+`;

/** The pattern that finds each token of normalised text, given a language's own abbreviations and word joiners. */
export function tokenPattern(own: { abbreviation: string; joiners?: string[]; ending?: string }): RegExp {
  const joiner = [...JOINERS, ...(own.joiners ?? [])].join('|');
  const word = raw`(?:${SIGN})?${LETTER}+(?:(?:${joiner})${LETTER}+)*${own.ending ?? ''}`;
  return new RegExp(
    [ADDRESS, EMAIL, own.abbreviation, EMOJI, word, HANDLE, ENTITY, TAG, SYMBOL_RUN, raw`\S`].join('|'),
    'gu',
  );
}

export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;
