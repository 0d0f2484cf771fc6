import { joinTokens } from './detokenize.js';
import type { Spacing } from './detokenize.js';
import { tokenizeAsIndicNlp } from './indic-nlp.js';
import type { Language } from './language.js';
import { normalizeUnicode } from './normalize.js';
import { anyOf, tokenPattern } from './token-pattern.js';

/** One or two bars after Hindi text, unless they separate fields, as in `लड़का|NN`. */
const TYPED_DANDA = /(?<=[\u0900-\u0963\u0966-\u097F][)"'”’]{0,2} ?)(?<!\|)\|\|?(?![|\w])/g;

/** The names of the Latin letters, which is how initials are written. */
const INITIAL = anyOf(`ए बी सी डी ई एफ एफ़ जी एच आई जे के एल एम एन ओ पी क्यू आर एस टी यू वी डब्ल्यू डब्लू एक्स वाई जेड ज़ेड`);
const SHORT_FORM = anyOf(`डॉ डा प्रो पं स्व सं रु कु मो पृ क्र किमी सेमी मिमी किग्रा`);

/** A link of a chain such as उ.प्र. or ए.पी.जे. The choices exclude each other, so that matching does not branch. */
const LINK = String.raw`(?:[\u0904-\u0939][\u0900-\u0963]{0,2}|(?=[\u0900-\u0963]{4})${INITIAL}|[A-Z])`;

const TOKEN = tokenPattern({
  // As in the Hindi Dependency Treebank, the stop stays on an initial and on a chain of them.
  abbreviation: String.raw`(?:${LINK}\.){2,12}(?![\u0900-\u0963.])|(?:${INITIAL}|${SHORT_FORM})\.(?!\.)`,
});

const SPACING: Spacing = {
  // The treebank splits compounds such as अपने-अपने at the hyphen, so it is a token here too.
  infix: /^[-/—]$/,
  reporting: /^(?:कहा|कहते|कहती|बोला|बोली|बोले|पूछा|बताया)$/,
};

function normalize(text: string): string {
  const normal = normalizeUnicode(text);
  return normal.includes('|') ? normal.replace(TYPED_DANDA, (bars) => (bars === '|' ? '।' : '॥')) : normal;
}

export const hindi: Language<'hi'> = {
  code: 'hi',
  name: 'Hindi',
  script: /\p{Script=Devanagari}/u,
  scaleWords: /हज़?ार|लाख|करोड|अरब|खरब|[मब]िलियन/,
  normalize,
  tokenize: (text) => normalize(text).match(TOKEN) ?? [],
  detokenize: (tokens) => joinTokens(tokens, SPACING),
  tokenizeCompat: tokenizeAsIndicNlp,
  wordMarks: '.:@',
};
