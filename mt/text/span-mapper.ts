// Tokenises a block without decoding it. Most text is plain letters and single spaces, which no tokeniser changes, so
// those bytes are copied. Only the spans around anything else go to the tokeniser, each with just enough of its
// context, and the same few spans come again and again, so their results are cached.
import { LF, SPACE } from '../io/blocks.js';
import { Rewriter } from './rewriter.js';

/** The first byte of each character from U+0800 to U+0FFF, which holds the scripts of India. */
const INDIC_LEAD = 0xe0;

const [OTHER, LETTER, SIGN] = [0, 1, 2];

/**
 * `tokenize` must look no further back from a character that is not plain than the syllable before it, and no further
 * ahead than whether a word follows. At one of `wordMarks` it may use the whole word, and the first letter of the next.
 */
export class SpanMapper {
  /** By code point. */
  private readonly kinds = new Uint8Array(0x1000);
  /** By a character's last byte; taking another character for a mark only makes a span longer. */
  private readonly marks = new Uint8Array(0x100);
  private readonly rewriter: Rewriter;

  constructor(tokenize: (text: string) => string, wordMarks: string) {
    for (const mark of wordMarks) this.marks[Buffer.from(mark).reverse()[0]] = 1;
    // Devanagari's letters and signs are plain where the tokeniser agrees. The nukta never is, since it composes.
    for (let code = 0x900; code <= 0x94d; code++) {
      const word = `क${String.fromCharCode(code)}क`;
      if (code !== 0x93c && tokenize(word) === word) this.kinds[code] = code >= 0x904 && code <= 0x939 ? LETTER : SIGN;
    }
    this.rewriter = new Rewriter((input, start, end, output, at) => {
      const span = input.bytes.toString('utf8', start, end);
      if (span.endsWith('\n')) return at + output.bytes.write(`${tokenize(span.slice(0, -1))}\n`, at);
      // The next word's first letter, or a stand-in for it, is only context.
      return at + output.bytes.write(tokenize(span.endsWith(' ') ? `${span}a` : span).slice(0, -1), at);
    });
  }

  map(block: Uint8Array): Uint8Array<ArrayBuffer> {
    const { rewriter, kinds, marks } = this;
    rewriter.load(block);
    const { bytes, view } = rewriter.input;
    let at = 0;
    for (let i = 0; i < block.length;) {
      const stop = copyPlain(view, i, rewriter.output.view, at - i, kinds);
      at += stop - i;
      i = stop;
      if (i === block.length) break;

      // The span runs to the end of the line, or up to the next word that begins plainly.
      let end = i;
      let marked = 0;
      while (bytes[end] !== LF && !(bytes[end] === SPACE && plainLength(view, end + 1, kinds) > 0)) {
        if (bytes[end] === INDIC_LEAD) end += 3;
        else marked |= marks[bytes[end++]];
      }
      end++;
      const start = this.spanStart(i, marked === 1 && bytes[i] !== SPACE);
      const context = marked && bytes[end - 1] === SPACE ? plainLength(view, end, kinds) : 0;
      at = rewriter.write(start, end + context, at - (i - start));
      i = end;
    }
    return rewriter.output.copy(at);
  }

  /** Steps back over plain characters, to the start of the word or of its last syllable. */
  private spanStart(i: number, wholeWord: boolean): number {
    const { bytes, view } = this.rewriter.input;
    while (i > 0 && bytes[i - 1] > SPACE) {
      i -= bytes[i - 1] < 0x80 ? 1 : 3;
      if (!wholeWord && indicKind(view.getInt32(i, true), this.kinds) !== SIGN) break;
    }
    return i;
  }
}

/** Copies, `shift` bytes further on, up to the first character that is not plain. The input ends in one. */
function copyPlain(input: DataView, start: number, output: DataView, shift: number, kinds: Uint8Array): number {
  for (let i = start; ;) {
    const word = input.getInt32(i, true);
    const byte = word & 0xff;
    output.setInt32(i + shift, word, true);
    if (indicKind(word, kinds) !== OTHER) i += 3;
    else if (isLatin(byte) || byte === LF) i++;
    else if (byte === SPACE && i > start && input.getUint8(i - 1) !== LF && plainLength(input, i + 1, kinds) > 0) i++;
    else return i;
  }
}

/** The length in bytes of the character at `i` if it is plain, or else 0. */
function plainLength(text: DataView, i: number, kinds: Uint8Array): number {
  const word = text.getInt32(i, true);
  return indicKind(word, kinds) !== OTHER ? 3 : isLatin(word & 0xff) ? 1 : 0;
}

/** Of the character whose bytes begin this little-endian word. */
function indicKind(word: number, kinds: Uint8Array): number {
  return (word & 0xff) === INDIC_LEAD ? kinds[((word >> 2) & 0xfc0) | ((word >> 16) & 0x3f)] : OTHER;
}

function isLatin(byte: number): boolean {
  return ((byte | 0x20) - 0x61) >>> 0 < 26;
}
