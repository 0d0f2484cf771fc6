import { LF, SPACE } from '../io/blocks.js';
import type { ByteBuffer } from './byte-buffer.js';

const characters = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, i) => String.fromCharCode(first + i));

/** Latin letters, and Devanagari's letters and signs but the nukta, which composes. */
const CANDIDATES = [
  characters(0x41, 0x5a),
  characters(0x61, 0x7a),
  characters(0x900, 0x93b),
  characters(0x93d, 0x94d),
].flat();

const NUKTA = '\u093C';
/** Its three bytes, little-endian. */
const NUKTA_BYTES = Buffer.from(NUKTA).readUIntLE(0, 3);

const threeBytes = (text: DataView, i: number): number => text.getInt32(i, true) & 0xffffff;

const isContinuation = (byte: number): boolean => (byte & 0xc0) === 0x80;

/**
 * Text that a tokeniser leaves as it is: plain letters, single spaces between them, and line ends. In UTF-8 it can be
 * told by which bytes stand side by side, so it is scanned without decoding and with almost no branches.
 */
export class PlainText {
  /** 1 for two bytes that do not stand side by side in plain text, by their little-endian value. */
  private readonly breaks = new Uint8Array(0x10000).fill(1);
  /** The consonants, as little-endian bytes, after which a nukta is plain too. */
  private readonly takeNukta: Set<number>;

  constructor(tokenize: (text: string) => string) {
    const stable = characters(0x915, 0x939).filter((letter) => tokenize(letter + NUKTA) === letter + NUKTA);
    this.takeNukta = new Set(stable.map((letter) => Buffer.from(letter).readUIntLE(0, 3)));

    const letters = CANDIDATES.filter((letter) => tokenize(`क${letter}क`) === `क${letter}क`).map((letter) =>
      Buffer.from(letter),
    );
    const firsts = new Set([LF, ...letters.map((letter) => letter[0])]);
    const allow = (first: number, second: number): void => void (this.breaks[first | (second << 8)] = 0);
    for (const letter of letters) {
      for (let i = 1; i < letter.length; i++) allow(letter[i - 1], letter[i]);
      for (const next of [SPACE, ...firsts]) allow(letter[letter.length - 1], next);
      allow(SPACE, letter[0]);
    }
    for (const first of firsts) allow(LF, first);
  }

  /** The length in bytes of the letter at `i` if it is plain, or else 0. */
  letterLength(bytes: Uint8Array, i: number): number {
    const { breaks } = this;
    if (breaks[SPACE | (bytes[i] << 8)]) return 0;
    if (bytes[i] < 0x80) return 1;
    return breaks[bytes[i] | (bytes[i + 1] << 8)] | breaks[bytes[i + 1] | (bytes[i + 2] << 8)] ? 0 : 3;
  }

  /**
   * Copies from the start of a word or a line to `at` in the output, and returns where plain text ends: before a
   * character that is not plain, and before its space if it has one. The zero byte after the input is such a character.
   */
  copy(input: ByteBuffer, start: number, output: DataView, at: number): number {
    const { view } = input;
    let stop = this.copyPairs(input, start, output, at);
    // Two bytes cannot tell whether a nukta composes, and it is too common to leave to the tokeniser.
    while (stop >= 3 && threeBytes(view, stop) === NUKTA_BYTES && this.takeNukta.has(threeBytes(view, stop - 3))) {
      output.setInt32(at + stop - start, NUKTA_BYTES, true);
      stop = this.copyPairs(input, stop + 3, output, at + stop + 3 - start);
    }
    return stop;
  }

  private copyPairs(input: ByteBuffer, start: number, output: DataView, at: number): number {
    const { breaks } = this;
    const { bytes, view } = input;
    let previous = LF;
    let i = start;
    for (; ; i += 4, at += 4) {
      const word = view.getInt32(i, true);
      output.setInt32(at, word, true);
      const across = previous | ((word & 0xff) << 8);
      if (breaks[across] | breaks[word & 0xffff] | breaks[(word >> 8) & 0xffff] | breaks[word >>> 16]) break;
      previous = word >>> 24;
    }
    while (!breaks[previous | (bytes[i] << 8)]) previous = bytes[i++];
    while (isContinuation(bytes[i])) i--;
    return i > start && bytes[i - 1] === SPACE ? i - 1 : i;
  }
}
