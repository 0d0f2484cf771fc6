import { concordance } from './text.js';
import type { Text } from './text.js';
import { BEGIN } from './vocabulary.js';

/** The n-grams of one length in a text, numbered in the order of their words' ids. None crosses a sentence's end. */
export interface Level {
  length: number;
  /** The n-gram that begins at each position, where one does. */
  ids: Int32Array;
  /** Where the n-grams occur: those of `id` are from `starts[id]` up to `starts[id + 1]`. */
  positions: Int32Array;
  starts: Int32Array;
}

/** A radix sort from the last word to the first: each level is one pass over the level before. */
export function* ngramLevels(text: Text, longest: number): Generator<Level> {
  let level: Level = { length: 1, ids: text.words, ...concordance(text) };
  const wordStarts = level.starts;
  yield level;
  while (level.length < longest) yield (level = extend(text.words, wordStarts, level));
}

function extend(words: Int32Array, wordStarts: Int32Array, shorter: Level): Level {
  // Each word has room for all its occurrences, and the gaps are closed afterwards.
  const next = wordStarts.slice();
  const [positions, tails] = [new Int32Array(words.length), new Int32Array(words.length + 1)];
  for (let tail = 0; tail + 1 < shorter.starts.length; tail++) {
    for (let at = shorter.starts[tail]; at < shorter.starts[tail + 1]; at++) {
      const p = shorter.positions[at];
      if (words[p] === BEGIN) break;
      const slot = next[words[p - 1]]++;
      positions[slot] = p - 1;
      tails[slot] = tail;
    }
  }
  // The tails that have been read make room for the starts.
  const [ids, starts] = [new Int32Array(words.length), tails];
  let [count, filled] = [0, 0];
  for (let word = 0; word + 1 < wordStarts.length; word++) {
    for (let slot = wordStarts[word], tail = -1; slot < next[word]; slot++) {
      if (tails[slot] !== tail) {
        tail = tails[slot];
        starts[count++] = filled;
      }
      ids[(positions[filled++] = positions[slot])] = count - 1;
    }
  }
  starts[count] = filled;
  return { length: shorter.length + 1, ids, positions, starts: starts.subarray(0, count + 1) };
}
