// The kinds of token that all languages share. Every repetition is bounded, or else consumes what it has read, so
// that matching takes linear time.
const { raw } = String;

/** Marks count as letters: vowel signs, the virama and the nukta are part of the word. */
export const LETTER = raw`[\p{L}\p{M}\p{N}_]`;

/** It may hold brackets in pairs, and does not end in the sentence's punctuation. */
const ADDRESS = raw`(?:(?:https?|ftp|HTTPS?)://|www\.)(?:[^\s()[\]<>"“”‘’।॥]|\([^\s()]*\))+(?<![.,;:!?'…])`;
const EMAIL = raw`[A-Za-z\d][\w.%+\-]{0,63}@[A-Za-z\d\-]{1,63}(?:\.[A-Za-z\d\-]{1,63})+`;
const HANDLE = raw`(?<![^ (])[@#](?=\p{L})${LETTER}+`;
const ENTITY = raw`&#?\w{1,10};`;
const TAG = raw`</?[A-Za-z]\w{0,15}/?>`;

const PICTURE = raw`\p{ExtPict}[\p{EMod}\uFE0F\u{E0020}-\u{E007F}]*`;
const EMOJI = raw`\p{RI}{2}|[#*]\uFE0F?\u20E3|${PICTURE}(?:\u200D${PICTURE})*`;

/** A minus sign or a decimal point that begins a number. */
const SIGN = raw`(?<![^ (])[\-+−.](?=\p{Nd})`;

/** What joins the parts of 1,25,000 or 10:30, and of example.com, AT&T, O'Brien or COVID-19. */
const JOINERS = [raw`(?<=\p{Nd})[.,:/\-–](?=\p{Nd})`, ENTITY, raw`(?<=[A-Za-zÀ-ɏ\d])[.&'’\-+=@$](?=[A-Za-zÀ-ɏ\d])`];

/** `...`, `--`, `|||` and `@@` are one token each, but two brackets or quotes are two. The bound spares the stack. */
const SYMBOL_RUN = raw`(?<symbol>[.\-|@*#=+~<>/\\&^%$:\x60])\k<symbol>{1,999}`;

/** A language's own additions, as parts of a pattern. */
interface OwnTokens {
  /** Words that keep their stop. */
  abbreviation: string;
  /** What else joins two parts of a word. */
  joiners?: string[];
  /** What else may end a word. */
  ending?: string;
  /** Tokens that do not begin with a letter. */
  other?: string;
}

/** The pattern that finds each token of normalised text. */
export function tokenPattern({ abbreviation, joiners = [], ending = '', other }: OwnTokens): RegExp {
  const word = raw`(?:${SIGN})?${LETTER}+(?:(?:${[...JOINERS, ...joiners].join('|')})${LETTER}+)*${ending}`;
  const kinds = [ADDRESS, EMAIL, abbreviation, EMOJI, word, HANDLE, ENTITY, TAG, other, SYMBOL_RUN, raw`\S`];
  return new RegExp(kinds.filter(Boolean).join('|'), 'gu');
}

/** The pattern of any word of a list. */
export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;
