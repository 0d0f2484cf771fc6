// Tokenises a block without decoding it. Most text is plain, and is copied. Only the spans around anything else go to
// the tokeniser, each with just enough of its context, and the same few come again and again, so they are cached.
import { LF, SPACE } from '../io/blocks.js';
import { PlainText } from './plain-text.js';
import { Rewriter } from './rewriter.js';

/** The first byte of a Devanagari character, which has three. */
const DEVANAGARI = 0xe0;

/**
 * `tokenize` must look no further back from a character that is not plain than the syllable before it, and no further
 * ahead than whether a word follows. At one of `wordMarks` it may use the whole word, and the first letter of the next.
 */
export class SpanMapper {
  private readonly plain: PlainText;
  /** By a character's last byte; taking another character for a mark only makes a span longer. */
  private readonly marks = new Uint8Array(0x100);
  private readonly rewriter: Rewriter;

  constructor(tokenize: (text: string) => string, wordMarks: string) {
    this.plain = new PlainText(tokenize);
    for (const mark of wordMarks) this.marks[Buffer.from(mark).reverse()[0]] = 1;
    this.rewriter = new Rewriter((input, start, end, output, at) => {
      const span = input.bytes.toString('utf8', start, end);
      if (span.endsWith('\n')) return at + output.bytes.write(`${tokenize(span.slice(0, -1))}\n`, at);
      // The next word's first letter, or a stand-in for it, is only context.
      return at + output.bytes.write(tokenize(span.endsWith(' ') ? `${span}a` : span).slice(0, -1), at);
    });
  }

  map(block: Uint8Array): Uint8Array<ArrayBuffer> {
    this.rewriter.load(block);
    return this.rewriter.output.copy(this.mapSpans(block.length));
  }

  private mapSpans(size: number): number {
    const { rewriter, plain, marks } = this;
    const { bytes } = rewriter.input;
    let at = 0;
    for (let done = 0; done < size;) {
      const stop = plain.copy(rewriter.input, done, rewriter.output.view, at);
      if (stop === size) return at + stop - done;

      // The span runs to the end of the line, or up to the next word that begins plainly.
      let end = stop;
      let marked = 0;
      while (bytes[end] !== LF && !(bytes[end] === SPACE && plain.letterLength(bytes, end + 1) > 0)) {
        if (bytes[end] === DEVANAGARI) end += 3;
        else marked |= marks[bytes[end++]];
      }
      end++;
      const start = spanStart(bytes, stop, marked === 1 && bytes[stop] !== SPACE);
      const context = marked && bytes[end - 1] === SPACE ? plain.letterLength(bytes, end) : 0;
      at = rewriter.write(start, end + context, at + start - done);
      done = end;
    }
    return at;
  }
}

/** Steps back over plain text, to the start of the word or of its last syllable. */
function spanStart(bytes: Uint8Array, i: number, wholeWord: boolean): number {
  while (i > 0 && bytes[i - 1] > SPACE) {
    i -= bytes[i - 1] < 0x80 ? 1 : 3;
    // A Latin letter, or one from अ (E0 A4 85) to ह (E0 A4 B9).
    const isLetter = bytes[i] < 0x80 || (bytes[i + 1] === 0xa4 && bytes[i + 2] >= 0x85 && bytes[i + 2] <= 0xb9);
    if (isLetter && !wholeWord) break;
  }
  return i;
}
