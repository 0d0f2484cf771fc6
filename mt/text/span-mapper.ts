// Tokenises a block without decoding it. Most text is plain letters and single spaces, which no tokeniser changes, so
// those bytes are copied. Only the spans around anything else go to the tokeniser, each with just enough of its
// context, and the same few spans come again and again, so their results are cached.
import { LF } from '../io/blocks.js';
import type { BlockMapper } from '../io/parallel-job.js';
import { Rewriter } from './rewriter.js';

const SPACE = 0x20;

const enum Kind {
  Other,
  Letter,
  /** A vowel sign or the like. */
  Sign,
}

/** By the last 12 bits of the code point, for U+0800 to U+0FFF. The nukta and letters that hold one are not plain. */
const INDIC = Uint8Array.from({ length: 0x1000 }, (_, code) => {
  if (code >= 0x904 && code <= 0x939) return [0x929, 0x931, 0x934].includes(code) ? Kind.Other : Kind.Letter;
  return (code >= 0x900 && code <= 0x903) || (code >= 0x93e && code <= 0x94d) ? Kind.Sign : Kind.Other;
});

/** Of the character whose bytes begin this little-endian word. */
function indicKind(word: number): Kind {
  return (word & 0xff) === 0xe0 ? INDIC[((word >> 2) & 0xfc0) | ((word >> 16) & 0x3f)] : Kind.Other;
}

/** The length of the plain character whose bytes begin this word, or 0 if it is not plain. */
function plainLength(word: number): number {
  if (indicKind(word) !== Kind.Other) return 3;
  return (((word & 0xff) | 0x20) - 0x61) >>> 0 < 26 ? 1 : 0;
}

/**
 * `tokenize` must look no further back from a character that is not plain than the syllable before it, and no further
 * ahead than the next plain word's being there. At one of `wordMarks` it may use the whole word, and the first letter
 * of the next.
 */
export function spanMapper(tokenize: (text: string) => string, wordMarks: string): BlockMapper {
  // A mark is known by its last byte; taking another character for one only makes a span longer.
  const isMark = new Uint8Array(256);
  for (const mark of wordMarks) isMark[Buffer.from(mark).readUint8(Buffer.byteLength(mark) - 1)] = 1;

  const rewriter = new Rewriter((input, start, end, output, at) => {
    const span = input.bytes.toString('utf8', start, end);
    if (span.endsWith('\n')) return at + output.bytes.write(`${tokenize(span.slice(0, -1))}\n`, at);
    // The next word's first letter, or a stand-in for it, is only context.
    return at + output.bytes.write(tokenize(span.endsWith(' ') ? `${span}a` : span).slice(0, -1), at);
  });

  return (block) => {
    rewriter.load(block);
    return rewriter.output.copy(mapSpans(rewriter, block.length, isMark));
  };
}

function mapSpans(rewriter: Rewriter, size: number, isMark: Uint8Array): number {
  const { bytes, view } = rewriter.input;
  const output = rewriter.output.view;
  let at = 0;
  for (let i = 0; i < size;) {
    const word = view.getInt32(i, true);
    const byte = word & 0xff;
    let length = plainLength(word);
    if (length === 0 && (byte === LF || (byte === SPACE && !beginsLine(bytes, i) && beginsWord(view, i + 1))))
      length = 1;
    if (length > 0) {
      output.setInt32(at, word, true);
      i += length;
      at += length;
      continue;
    }

    // The span runs to the end of the line, or up to the next word that begins plainly.
    let end = i;
    let marked = 0;
    while (bytes[end] !== LF && !(bytes[end] === SPACE && beginsWord(view, end + 1))) {
      // A Devanagari letter is stepped over whole, since its last byte may be a mark's too.
      if (bytes[end] === 0xe0) end += 3;
      else marked |= isMark[bytes[end++]];
    }
    end++;
    const start = marked && byte !== SPACE ? wordStart(bytes, i) : syllableStart(bytes, view, i);
    const context = marked && bytes[end - 1] === SPACE ? plainLength(view.getInt32(end, true)) : 0;
    at = rewriter.write(start, end + context, at - (i - start));
    i = end;
  }
  return at;
}

const beginsLine = (bytes: Uint8Array, i: number): boolean => i === 0 || bytes[i - 1] === LF;

const beginsWord = (view: DataView, i: number): boolean => plainLength(view.getInt32(i, true)) > 0;

function wordStart(bytes: Uint8Array, i: number): number {
  while (!beginsLine(bytes, i) && bytes[i - 1] !== SPACE) i--;
  return i;
}

/** Steps back over plain characters to a letter, within the word. */
function syllableStart(bytes: Uint8Array, view: DataView, i: number): number {
  while (!beginsLine(bytes, i) && bytes[i - 1] !== SPACE) {
    i -= bytes[i - 1] < 0x80 ? 1 : 3;
    if (indicKind(view.getInt32(i, true)) !== Kind.Sign) break;
  }
  return i;
}
