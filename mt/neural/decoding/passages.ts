// What is done to a line around the search: cutting it to a length that the model knows, and carrying past the model
// the words that it cannot read.
import type { Word } from '../../model/words.js';
import { language } from '../../text/languages.js';
import { cutPoints, SENTENCE_END } from '../../text/passages.js';
import { isAddress, isForeign } from '../../text/verbatim.js';
import type { Codec } from '../data/codec.js';
import { UNKNOWN } from '../data/vocabulary.js';
import type { Output } from './beam-search.js';

/** A stretch of a line that is translated in one piece. */
interface Passage {
  words: Word[];
  /** For each source token, the index of its word. */
  owners: number[];
  /**
   * Tokens that the output must have, each with the number of words before it. One that the model has `read` is added
   * only if the model did not write it.
   */
  verbatim: { token: string; after: number; read: boolean }[];
}

const LONGEST_WORD = 64;

/** The word's length in tokens, or 0 when the model is not to read it. */
function tokenCount(word: Word, codec: Codec): number {
  if (word.token.length > LONGEST_WORD || isAddress(word.token)) return 0;
  const ids = codec.source.encode(word.form);
  // A foreign word helps the model only if it is common enough to be one token.
  if (ids.length > 1 && isForeign(word.form, codec.text.source)) return 0;
  // A word system has learned what to do with an unknown word of its own language.
  const expected = !codec.source.segmenter && language(codec.text.source).script.test(word.form);
  return expected || !ids.includes(UNKNOWN) ? ids.length : 0;
}

/** Cuts a line that is longer than any training sentence. */
export function toPassages(words: Word[], codec: Codec): Passage[] {
  const counts = words.map((word) => tokenCount(word, codec));
  const forms = words.map(({ form }) => form);
  return cutPoints(forms, codec.longestSource, (i) => counts[i]).map(([start, end]) => {
    const passage: Passage = { words: [], owners: [], verbatim: [] };
    for (let i = start; i < end; i++) {
      const [after, read] = [passage.words.length, counts[i] > 0];
      if (!read || isForeign(forms[i], codec.text.source))
        passage.verbatim.push({ token: words[i].token, after, read });
      for (let piece = 0; piece < counts[i]; piece++) passage.owners.push(after);
      if (read) passage.words.push(words[i]);
    }
    return passage;
  });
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
  const written = new Set(translated.map(({ form }) => form.toLowerCase()));
  for (const { token, after, read } of verbatim) {
    if (!read || !written.has(token.toLowerCase())) gaps[place(after)].push(token);
  }
  return gaps.flatMap((gap, i) => (i < translated.length ? [...gap, translated[i].form] : gap));
}
