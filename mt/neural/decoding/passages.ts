// What is done to a line around the search: cutting it to a length that the model knows, and carrying past the model
// the words that it cannot read.
import { language } from '../../text/languages.js';
import type { Codec } from '../data/codec.js';
import { UNKNOWN } from '../data/vocabulary.js';
import type { Word } from '../data/words.js';
import type { Output } from './beam-search.js';

/** A stretch of a line that is translated in one piece. */
export interface Passage {
  words: Word[];
  /** For each source token, the index of its word. */
  owners: number[];
  /** Tokens to copy to the output, each with the number of words before it. */
  verbatim: { token: string; after: number }[];
}

const LONGEST_WORD = 64;
const ADDRESS = /^www\.|:\/\/|.@./;
const SENTENCE_END = /^\p{Sentence_Terminal}$/u;
const CLAUSE_END = /^[,;:]$/;

/** The word's length in tokens, or 0 when it is to be copied and not translated. */
function tokenCount({ token, form }: Word, codec: Codec): number {
  if (token.length > LONGEST_WORD || ADDRESS.test(token)) return 0;
  const ids = codec.source.encode(form);
  const known = !ids.includes(UNKNOWN);
  if (language(codec.text.source).script.test(form)) return known || !codec.source.segmenter ? ids.length : 0;
  // A word in another script is translated only if it is common enough to be one token.
  return known && (ids.length === 1 || !/\p{L}/u.test(form)) ? ids.length : 0;
}

/** Cuts a line that is longer than any training sentence: after a sentence if possible, else after a clause. */
export function toPassages(words: Word[], codec: Codec): Passage[] {
  const counts = words.map((word) => tokenCount(word, codec));
  const passages: Passage[] = [];
  for (let start = 0, end = 0; start < words.length; start = end) {
    for (let tokens = counts[end++]; end < words.length && (tokens += counts[end]) < codec.longestSource;) end++;
    if (end < words.length) {
      const stretch = words.slice(start, end);
      const [sentence, clause] = [SENTENCE_END, CLAUSE_END].map((mark) =>
        stretch.findLastIndex((w) => mark.test(w.form)),
      );
      end = start + (sentence + 1 || clause + 1 || stretch.length);
    }
    const passage: Passage = { words: [], owners: [], verbatim: [] };
    for (let i = start; i < end; i++) {
      for (let piece = 0; piece < counts[i]; piece++) passage.owners.push(passage.words.length);
      if (counts[i] > 0) passage.words.push(words[i]);
      else passage.verbatim.push({ token: words[i].token, after: passage.words.length });
    }
    passages.push(passage);
  }
  return passages;
}

/**
 * The target tokens of a passage. An unknown word becomes the source word that was attended to, and a verbatim token
 * goes beside the output word that attended nearest to where it stood.
 */
export function assemble({ words, owners, verbatim }: Passage, output: Output | undefined, codec: Codec): string[] {
  const translated = codec.target.decode(output?.tokens ?? []).map(({ form, start }) => {
    const owner = owners[output?.attended[start] ?? 0] ?? words.length - 1;
    return { form: form ?? words[owner].form, owner };
  });
  function place(after: number): number {
    if (after === 0 || translated.length === 0) return 0;
    if (after === words.length) return translated.length;
    const distances = translated.map(({ owner }) => Math.abs(owner + 0.5 - after));
    const nearest = distances.indexOf(Math.min(...distances));
    const beyond = translated[nearest].owner < after && !SENTENCE_END.test(translated[nearest].form);
    return beyond ? nearest + 1 : nearest;
  }
  const gaps = Array.from({ length: translated.length + 1 }, (): string[] => []);
  for (const { token, after } of verbatim) gaps[place(after)].push(token);
  return gaps.flatMap((gap, i) => (i < translated.length ? [...gap, translated[i].form] : gap));
}
