import { InputError } from '../../errors.js';
import type { Format } from './format.js';

// Moses' escapes, so that its factored tools read the same files.
const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('|', '&#124;');
const unescape = (text: string): string => text.replaceAll('&#124;', '|').replaceAll('&amp;', '&');

/** A sentence a line, each token as `word|lemma|pos|morph`. */
export const factored: Format = {
  // Not a comment, and not a tag in the header of an SSF file.
  recognises: (line) => !/^\s*(#\s|<\w+(\s|>[^|]))/.test(line) && /\S\|\S/.test(line),
  startsSentence: () => true,

  read(line, sink) {
    for (const token of line.match(/\S+/g) ?? []) {
      const factors = token.split('|').map(unescape);
      if (factors.length !== 4) {
        const hint = factors.length > 4 ? '; write a | inside a factor as &#124;' : '';
        throw new InputError(`token "${token}" has ${factors.length} of the 4 fields of word|lemma|pos|morph${hint}`);
      }
      const [form, lemma, pos, morph] = factors;
      sink({ form, lemma, pos, morph });
    }
  },

  write: (tokens, analyses) =>
    analyses.map(({ lemma, pos, morph }, i) => [tokens[i], lemma, pos, morph].map(escape).join('|')).join(' '),
};
