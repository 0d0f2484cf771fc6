import { InputError } from '../../errors.js';
import type { Format } from './format.js';

// Spelt as in Moses.
const ESCAPES: Record<string, string> = { '&': '&amp;', '|': '&#124;', '<': '&lt;', '>': '&gt;' };
const CHARACTERS = Object.fromEntries(Object.entries(ESCAPES).map(([character, entity]) => [entity, character]));

const escape = (text: string): string => text.replace(/[&|<>]/g, (character) => ESCAPES[character]);
const unescape = (text: string): string => text.replace(/&(amp|#124|lt|gt);/g, (entity) => CHARACTERS[entity]);

/** A sentence a line, each token as `word|lemma|pos|morph`. */
export const factored: Format = {
  // Not a comment, and not an element in the header of an SSF file.
  recognises: (line) => /\S\|\S/.test(line) && !/^\s*#\s|^\s*<\w+\s|<\/\w+>\s*$/.test(line),
  hasHeader: false,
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
