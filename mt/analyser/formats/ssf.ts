import { InputError } from '../../errors.js';
import { NONE } from '../analysis.js';
import type { Analysis } from '../analysis.js';
import type { Format } from './format.js';
import { isLtrcMorph, LTRC_FEATURES, ltrcMorph, ltrcValues, UNSPOKEN } from './ltrc.js';

const SENTENCE = /^\s*<sentence[\s>]/i;
const NODE = /^\s*\d+(?:\.\d+)*\s+(\S+)\s*([^\s<]*)(.*)/;
// LTRC's tools do not escape a quote inside a value, so a value ends at the quote before a space or a bracket.
const ABBREVIATED_FEATURES = /\saf=(['"])(.*?)\1(?=[\s>]|$)/;
const OTHER_FEATURES = /\sfeats='(.*?)'/;

// SSF has no escapes of its own; these are XML's character references.
const reference = (character: string): string => `&#${character.charCodeAt(0)};`;
const escapeValue = (text: string): string => text.replace(/[&,'<>]/g, reference);
const escapeField = (text: string): string => text.replace(/&(?=#)|<|^\((?=\($)|^\)(?=\)$)|^N(?=ULL$)/g, reference);
const unescape = (text: string): string => text.replace(/&#(\d{2});/g, (_, code) => String.fromCharCode(Number(code)));

function featureStructure({ lemma, morph }: Analysis): string {
  const values = ltrcValues(morph);
  const fits = morph === NONE || (isLtrcMorph(morph) && ltrcMorph(values) === morph);
  const others = fits ? '' : ` feats='${escapeValue(morph)}'`;
  return `<fs af='${[lemma, ...values].map(escapeValue).join(',')}'${others}>`;
}

/** Shakti Standard Format, as in LTRC's treebanks and the Hindi Shallow Parser's output. Chunks are passed over. */
export const ssf: Format = {
  recognises: (line) => SENTENCE.test(line),
  hasHeader: true,
  startsSentence: (line) => SENTENCE.test(line),

  read(line, sink) {
    const node = NODE.exec(line);
    if (!node && line.includes('<fs ')) throw new InputError('expected a word that starts with its number');
    if (!node || node[1] === '((' || node[1] === '))' || node[1] === UNSPOKEN) return;
    const [, form, pos, structure] = node;
    // Where the parser lists several analyses, the first is its choice.
    const fields = ABBREVIATED_FEATURES.exec(structure)?.[2].split(',') ?? [];
    if (fields.length <= LTRC_FEATURES.length) {
      throw new InputError(`token "${form}" needs af='lemma,${LTRC_FEATURES.join(',')}' with all eight fields`);
    }
    // Counted from the right, since a lemma such as 1,000 has commas of its own.
    const values = fields.splice(-LTRC_FEATURES.length).map(unescape);
    const others = OTHER_FEATURES.exec(structure)?.[1];
    const morph = others ? unescape(others) : values.some(Boolean) ? ltrcMorph(values) : NONE;
    sink({ form: unescape(form), lemma: unescape(fields.join(',')), pos: unescape(pos), morph });
  },

  write(tokens, analyses, number) {
    const nodes = analyses.map(
      (analysis, i) =>
        `${i + 1}\t${escapeField(tokens[i])}\t${escapeField(analysis.pos)}\t${featureStructure(analysis)}\n`,
    );
    return `<Sentence id='${number}'>\n${nodes.join('')}</Sentence>`;
  },
};
