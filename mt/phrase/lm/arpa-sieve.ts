import { LF, SPACE } from '../../io/blocks.js';
import { ByteBuffer, flagBelow, flaggedByte, nextBelow } from '../../text/byte-buffer.js';
import { mix } from '../../text/byte-table.js';
import { MARKS, UNKNOWN } from '../vocabulary.js';
import type { Vocabulary } from '../vocabulary.js';
import { isGap } from './arpa-fields.js';
import { escapeWord, OTHER_UNKNOWN } from './arpa-words.js';

/** For each word of the text. About one other pair in this many gets through. */
const BITS_PER_WORD = 32;
const MOST_BITS = 30;

/**
 * Tells which lines of an ARPA file a text cannot use, without looking their words up: those with two neighbours that
 * are not neighbours in the text. It goes from left to right, so it never keeps an n-gram and drops its context.
 */
export class Sieve {
  /** A bit for the hash of each pair of neighbours. */
  private readonly bits: Int32Array;
  private readonly shift: number;
  /** Where the word that was hashed last ends. */
  private end = 0;
  private readonly unknown = this.hashOf(MARKS[UNKNOWN]);
  private readonly otherUnknown = this.hashOf(OTHER_UNKNOWN);

  /** `words` are the text's, as ids in the model's vocabulary. */
  constructor(words: Int32Array, vocabulary: Vocabulary) {
    this.shift = 32 - Math.min(MOST_BITS, Math.ceil(Math.log2(BITS_PER_WORD * (words.length + 2))));
    this.bits = new Int32Array(2 ** (32 - this.shift) / 32);
    const text = new ByteBuffer();
    const hashes = new Int32Array(vocabulary.size);
    for (let p = 0, left = 0; p < words.length; p++) {
      const id = words[p];
      const right = (hashes[id] ||= this.hashOf(escapeWord(vocabulary.words[id], id), text));
      const bit = this.bitOf(left, right);
      this.bits[bit >> 5] |= 1 << bit;
      left = right;
    }
  }

  /** Where the next line starts, if the one at `start` is an n-gram that can be dropped; or else `start`. */
  pass({ bytes, view }: ByteBuffer, start: number, order: number): number {
    let at = start;
    while (isGap(bytes[at])) at++;
    at = nextBelow(view, at, SPACE + 1);
    for (let k = 0, left = 0; k < order && isGap(bytes[at]); k++) {
      while (isGap(bytes[++at]));
      const hash = this.hash(view, at);
      // A faulty line is for the reader to refuse, and a word with a control character is not hashed whole.
      if (this.end === at || !(isGap(bytes[(at = this.end)]) || bytes[at] === LF)) break;
      const right = hash === this.otherUnknown ? this.unknown : hash;
      const bit = this.bitOf(left, right);
      if (k > 0 && (this.bits[bit >> 5] & (1 << bit)) === 0) {
        while (bytes[at] !== LF) at = nextBelow(view, at + 1, LF + 1);
        return at + 1;
      }
      left = right;
    }
    return start;
  }

  private bitOf(left: number, right: number): number {
    return Math.imul(Math.imul(left, 0x85ebca6b) + right, 0x9e3779b1) >>> this.shift;
  }

  private hashOf(word: string, text = new ByteBuffer()): number {
    text.load(Buffer.from(word));
    return this.hash(text.view, 0);
  }

  /** Finds a word's end and hashes it in one pass. */
  private hash(text: DataView, start: number): number {
    for (let i = start, hash = 0; ; i += 4) {
      const four = text.getInt32(i, true);
      const flag = flagBelow(four, SPACE + 1);
      if (flag !== 0) {
        this.end = i + flaggedByte(flag);
        return mix(hash ^ (four & ((flag >>> 7) - 1)));
      }
      hash = mix(hash ^ four);
    }
  }
}
