import { InputError } from '../errors.js';
import { sharedCopy, withRoom } from '../io/shared.js';
import { BEGIN, END, Vocabulary } from './vocabulary.js';

/** Many sentences as word ids, in shared memory. Each is BEGIN, its words, END. */
export interface Text {
  words: Int32Array;
  /** Where each sentence's BEGIN is; the last entry is the length of `words`. */
  starts: Int32Array;
  vocabularySize: number;
}

/** Phrases of up to 10 words are numbered in 31 bits. */
export const MAX_WORDS = 200_000_000;

export class TextBuilder {
  private words = new Int32Array(1024);
  private starts = new Int32Array(64);
  private length = 0;
  private sentences = 0;

  constructor(readonly vocabulary = new Vocabulary()) {}

  add(sentence: string[]): void {
    this.addIds(sentence.map((word) => this.vocabulary.add(word)));
  }

  addIds(sentence: number[], length = sentence.length): void {
    if (this.length > MAX_WORDS) throw new InputError('the phrase-based engine takes 200 million words a language');
    const words = (this.words = withRoom(this.words, this.length + length + 2));
    words[this.length++] = BEGIN;
    for (let i = 0; i < length; i++) words[this.length++] = sentence[i];
    words[this.length++] = END;
    this.starts = withRoom(this.starts, ++this.sentences + 1);
    this.starts[this.sentences] = this.length;
  }

  finish(): Text {
    return {
      words: sharedCopy(this.words, this.length),
      starts: sharedCopy(this.starts, this.sentences + 1),
      vocabularySize: this.vocabulary.size,
    };
  }
}

/** Where each key's items start once they are sorted by key; the last entry is their number. */
export function bucketStarts(keys: Int32Array, size: number): Int32Array {
  const starts = new Int32Array(size + 1);
  for (let i = 0; i < keys.length; i++) starts[keys[i] + 1]++;
  for (let key = 0; key < size; key++) starts[key + 1] += starts[key];
  return starts;
}

/** The indices of `keys`, sorted by key. Those with the same key are in the order of `within`, if it is given. */
export function sortByKey(keys: Int32Array, starts: Int32Array, within?: Int32Array): Int32Array {
  const next = starts.slice();
  const sorted = new Int32Array(keys.length);
  for (let i = 0; i < keys.length; i++) {
    const index = within ? within[i] : i;
    sorted[next[keys[index]]++] = index;
  }
  return sorted;
}

/** The positions of a text, sorted by word. */
export function concordance({ words, vocabularySize }: Text): { positions: Int32Array; starts: Int32Array } {
  const starts = bucketStarts(words, vocabularySize);
  return { positions: sortByKey(words, starts), starts };
}
