/** The words of many lines, as places in their text. Making a string of each would cost more than all the counting. */
export interface Words {
  /** The lines in UTF-16, with an LF between them. */
  text: Uint16Array;
  /** The start of each word, then its end. */
  bounds: Int32Array;
  /** How much of `bounds` is used by the end of each line. */
  lineEnds: Int32Array;
}

// What a character is to a tokeniser: the number of its group in the scanner's pattern.
const SPACE = 1;
const DIGIT = 2;
const MARK = 3;
const SYMBOL = 4;
const DASH = 5;

/**
 * White space as sacreBLEU sees it. JavaScript's `\s` would not do: it takes U+FEFF for a space,
 * and neither U+0085 nor the separators U+001C to U+001F.
 */
// eslint-disable-next-line no-control-regex
const WHITE_SPACE = /[\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/;

/** Each pattern is tried on one character. */
export interface Rules {
  digit?: RegExp;
  /** Split off, unless it is inside a number. */
  mark?: RegExp;
  /** Always split off. */
  symbol?: RegExp;
  /** Split off after a digit. */
  dash?: RegExp;
  /** Whether the ends of the line count as spaces. If not, `2014.` stays whole as the last word. */
  padded?: boolean;
  /** Rewrites a line before it is split. */
  prepare?: (line: string) => string;
}

/** Finds words in one pass, where NIST's tokenisers make a series of replacements with the same result. */
export class Scanner {
  private readonly pattern: RegExp;
  /** By code point; 0 for a character that has not been met yet. */
  private readonly kinds = new Uint8Array(0x110000);
  private readonly edge: number;

  constructor(private readonly rules: Rules) {
    const groups = [WHITE_SPACE, rules.digit, rules.mark, rules.symbol, rules.dash, /./];
    this.pattern = new RegExp(groups.map((group) => `(${group?.source ?? '[]'})`).join('|'), 'u');
    this.edge = rules.padded ? SPACE : DIGIT;
  }

  split(given: string[]): Words {
    const lines = this.rules.prepare ? given.map(this.rules.prepare) : given;
    const joined = lines.join('\n');
    const text = new Uint16Array(joined.length);
    Buffer.from(text.buffer).write(joined, 'utf16le');
    const bounds = new Int32Array(2 * text.length);
    const lineEnds = new Int32Array(lines.length);
    for (let l = 0, start = 0, used = 0; l < lines.length; start += lines[l++].length + 1) {
      lineEnds[l] = used = this.splitLine(text, start, start + lines[l].length, bounds, used);
    }
    return { text, bounds, lineEnds };
  }

  /** Adds a line's words to `bounds`, and returns how much of it is then used. */
  private splitLine(text: Uint16Array, start: number, end: number, bounds: Int32Array, used: number): number {
    const { kinds, edge } = this;
    // Drops white space at the end. Every line runs the whole statement, so a rare one does not undo the compiled code.
    for (let i = end; i === end && i > start; i--) end -= this.kindOf(text[i - 1]) === SPACE ? 1 : 0;
    let previous = edge;
    let inWord = false;
    // NIST's pattern takes a mark together with the character before it, so a mark that was taken cannot serve the next.
    let taken = false;
    for (let i = start; i < end;) {
      const point = codePointAt(text, i);
      const kind = kinds[point] || this.kindOf(point);
      const next = i + (point > 0xffff ? 2 : 1);
      let alone = kind === SYMBOL || (previous === DIGIT && kind === DASH);
      taken = kind === MARK && !taken && previous !== DIGIT;
      if (kind === MARK) alone = (next < end ? this.kindOf(codePointAt(text, next)) : edge) !== DIGIT || taken;
      if (kind !== SPACE) {
        if (alone || !inWord) {
          bounds[used] = i;
          used += 2;
        }
        bounds[used - 1] = next;
      }
      inWord = kind !== SPACE && !alone;
      previous = kind;
      i = next;
    }
    return used;
  }

  private kindOf(point: number): number {
    return this.kinds[point] || this.classify(point);
  }

  private classify(point: number): number {
    const groups = this.pattern.exec(String.fromCodePoint(point)) as RegExpExecArray;
    return (this.kinds[point] = groups.indexOf(groups[0], 1));
  }
}

export function codePointAt(text: Uint16Array, i: number): number {
  const unit = text[i];
  return unit >> 10 === 0x36 && text[i + 1] >> 10 === 0x37
    ? 0x10000 + ((unit & 0x3ff) << 10) + (text[i + 1] & 0x3ff)
    : unit;
}
