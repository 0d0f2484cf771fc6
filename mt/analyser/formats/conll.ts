import { InputError } from '../../errors.js';
import { NONE } from '../analysis.js';
import type { Format } from './format.js';
import { isLtrcMorph, ltrcMorph, ltrcValues, UNSPOKEN } from './ltrc.js';

/** Up to the head and its relation; CoNLL-X makes the last two of the ten optional. */
const COLUMNS = 8;

function columns(line: string): string[] {
  return line
    .trim()
    .split(line.includes('\t') ? '\t' : / +/)
    .map((field) => field.trim());
}

/** CoNLL-U and LTRC's CoNLL, which have the same columns and differ in how they write features. */
export const conll: Format = {
  recognises(line) {
    const [id, , , , , , head] = columns(line);
    return /^\d+([-.]\d+)?$/.test(id) && (line.includes('\t') || /^(\d+|_)$/.test(head));
  },

  hasHeader: true,

  // By the word's number, since blank lines are easily lost or doubled.
  startsSentence: (line) => /^ *1[\t ]/.test(line),

  read(line, sink) {
    // Comments, ranges (3-4) and empty nodes (8.1) are not words.
    if (/^\s*(#|$|\d+[-.]\d)/.test(line)) return;

    const fields = columns(line);
    const [id, form, lemma, upos, xpos, features, head, relation] = fields;
    if (!/^\d+$/.test(id)) throw new InputError('expected a word that starts with its number, or a # comment');
    if (fields.length < COLUMNS) {
      throw new InputError(`token "${form ?? ''}" has ${fields.length} columns, where CoNLL has 10`);
    }
    const ltrc = isLtrcMorph(features);
    if (ltrc && form === UNSPOKEN && head !== NONE) return;
    const pos = xpos === NONE || xpos === '' ? upos : xpos;
    // The later parts of a word that was typed with a space in it have no lemma, by rule.
    const lemmaMissing = lemma === NONE && !form.includes(NONE) && relation !== 'goeswith';
    sink({
      form,
      lemma: lemmaMissing ? '' : lemma,
      pos: pos === NONE ? '' : pos,
      morph: ltrc ? ltrcMorph(ltrcValues(features)) : features,
    });
  },

  write(tokens, analyses) {
    let text = `# text = ${tokens.join(' ')}\n`;
    analyses.forEach(({ lemma, pos, morph }, i) => {
      text += `${i + 1}\t${tokens[i]}\t${lemma}\t_\t${pos}\t${morph}\t_\t_\t_\t_\n`;
    });
    return text;
  },
};
