import { joinTokens } from './detokenize.js';
import type { Spacing } from './detokenize.js';
import type { Language } from './language.js';
import { tokenizeAsMoses } from './moses.js';
import { normalizeUnicode } from './normalize.js';
import { anyOf, LETTER, tokenPattern } from './token-pattern.js';

const { raw } = String;

const SHORT_FORM = anyOf(`
  Mr Mrs Ms Dr Prof Sr Jr St Mt Rev Hon Gen Col Maj Capt Lt Sgt Gov Sen Rep Smt Pt Rs Inc Ltd Pvt Co Corp Bros Dept
  Govt Ave Jan Feb Aug Sep Sept Oct Nov Dec etc vs viz cf approx`);
const BEFORE_NUMBER = anyOf('No Nos no Art Sec Fig Vol pp p');

const TOKEN = tokenPattern({
  abbreviation: raw`(?:(?:[A-Za-z]\.){2,12}|Ph\.D\.|${SHORT_FORM}\.|[A-HJ-Z]\.(?= [A-Z]))(?![.\-]|${LETTER})|${BEFORE_NUMBER}\.(?= \d)`,
  joiners: [raw`\.?-`, '–'],
  // "pre- and post-war", "C++", "host(s)"
  ending: raw`(?:-(?![^ ])|\+{1,2}(?![^ ,.)])|\(e?s\))?`,
  // the '80s, "Inc.'s", "(UN)-led"
  other: raw`['’]\d0s|(?<=[.)])['’]s(?!${LETTER})|(?<=[%)\]"”])-\p{L}${LETTER}*`,
});

/** Split off as the English Web Treebank does: do n't, ca n't, it 's. */
const CLITIC = raw`(?:n['’]t|['’](?:s|m|d|ll|re|ve))$`;
const WITH_CLITIC = new RegExp(raw`^([^:/@]+?)(${CLITIC})`, 'i');

function tokenize(text: string): string[] {
  const tokens = normalizeUnicode(text).match(TOKEN) ?? [];
  return /['’]/.test(text) ? tokens.flatMap((token) => WITH_CLITIC.exec(token)?.slice(1) ?? token) : tokens;
}

const SPACING: Spacing = {
  suffix: new RegExp(`^${CLITIC}|^-[a-z]`, 'i'),
  infix: /^[/—]$/,
  // Nested quotes would otherwise read as three strokes, and a stop before an ellipsis as part of it.
  apart: /^(?:[“‘]{2}|[”’]{2}|\.{4,})$/,
  reporting: /^(?:said|says|say|saying|added|adds|adding|asked|asks|told|tells|wrote|writes|explained|explains)$/,
  plural: /^(?!(?:as|is|was|has|his|its|this|says|means)$).+s$/i,
};

export const english: Language<'en'> = {
  code: 'en',
  name: 'English',
  script: /\p{Script=Latin}/u,
  scaleWords: /\b(?:thousand|lakh|lac|crore|[mb]illion|trillion)/,
  normalize: normalizeUnicode,
  tokenize,
  detokenize: (tokens) => joinTokens(tokens, SPACING),
  tokenizeCompat: tokenizeAsMoses,
  wordMarks: ".:@'’",
};
