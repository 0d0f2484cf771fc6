// ARPA files run to gigabytes, so their lines are read and written as bytes.
import { LF, SPACE } from '../../io/blocks.js';
import { withRoom } from '../../io/shared.js';
import { ByteBuffer, nextBelow } from '../../text/byte-buffer.js';
import { ByteTable } from '../../text/byte-table.js';

export const TAB = 0x09;
const [MINUS, POINT, ZERO] = [0x2d, 0x2e, 0x30];
/** Up to this many digits, a decimal is an exact whole number over an exact power of ten. */
const EXACT_DIGITS = 15;

export const isGap = (byte: number): boolean => byte === SPACE || byte === TAB;

/** The fields of one line after another. */
export class Fields {
  count = 0;
  readonly block = new ByteBuffer();
  /** The start and end of each field. */
  private bounds = new Int32Array(32);
  private readonly ids = new ByteTable();

  /** Splits the line of `block` that starts at `at`, and returns where the next starts. */
  split(at: number): number {
    const { bytes, view } = this.block;
    let used = 0;
    for (;;) {
      while (isGap(bytes[at])) at++;
      if (bytes[at] === LF) break;
      if (used + 2 > this.bounds.length) this.bounds = withRoom(this.bounds, used + 2);
      this.bounds[used++] = at;
      do at = nextBelow(view, at + 1, SPACE + 1);
      while (!isGap(bytes[at]) && bytes[at] !== LF);
      this.bounds[used++] = at;
    }
    this.count = used / 2;
    return at + 1;
  }

  firstByte(): number {
    return this.block.bytes[this.bounds[0]];
  }

  /** From the start of one field to the end of another. */
  text(first: number, last = first): string {
    return this.block.bytes.toString('utf8', this.bounds[2 * first], this.bounds[2 * last + 1]);
  }

  /** NaN unless the field is a plain decimal with a minus or none. */
  decimal(field: number): number {
    const { bytes } = this.block;
    const start = this.bounds[2 * field];
    const end = this.bounds[2 * field + 1];
    const first = start + +(bytes[start] === MINUS);
    if (end - first > EXACT_DIGITS || first === end || bytes[first] === POINT) return NaN;
    let value = 0;
    let scale = 0;
    for (let at = first; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        value = 10 * value + digit;
        scale *= 10;
      } else if (bytes[at] === POINT && scale === 0) scale = 1;
      else return NaN;
    }
    return (first > start ? -value : value) / (scale || 1);
  }

  /** `idOf` is asked once for each different word. */
  word(field: number, idOf: (word: string) => number): number {
    const { ids, bounds, block } = this;
    let value = ids.find(block.view, bounds[2 * field], bounds[2 * field + 1]);
    if (value === 0) {
      value = ids.add(block.view, bounds[2 * field], bounds[2 * field + 1], 4);
      ids.records.view.setInt32(value, idOf(this.text(field)), true);
    }
    return ids.records.view.getInt32(value, true);
  }
}

/** The three digits of each number below 1,000, as little-endian bytes. */
const DIGITS = Int32Array.from({ length: 1000 }, (_, n) => Buffer.from(String(n).padStart(3, '0')).readUIntLE(0, 3));

/** Writes a number with six decimals, and returns where it ends. It overwrites one byte more. */
export function writeDecimal(out: DataView, at: number, value: number): number {
  const millionths = Math.floor(Math.abs(value) * 1e6 + 0.5);
  const whole = Math.floor(millionths / 1e6);
  out.setUint8(at, MINUS);
  at += +(value < 0) & +(millionths > 0);
  if (whole < 10) out.setUint8(at++, ZERO + whole);
  else for (const digit of String(whole)) out.setUint8(at++, digit.charCodeAt(0));
  const decimals = (millionths - whole * 1e6) | 0;
  const first = (decimals / 1000) | 0;
  out.setInt32(at, POINT | (DIGITS[first] << 8), true);
  out.setInt32(at + 4, DIGITS[decimals - 1000 * first], true);
  return at + 7;
}
