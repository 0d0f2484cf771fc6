/** Hot loops move four bytes at a time, and so may touch this many past the end of their text. */
const SLACK = 8;

/** Reusable room for text in UTF-8, seen both as bytes and through a view that reads words at any offset. */
export class ByteBuffer {
  bytes = Buffer.alloc(0);
  view = new DataView(this.bytes.buffer);

  /** Makes room for `size` bytes and keeps the content. It may replace `bytes` and `view`. */
  reserve(size: number): void {
    if (size + SLACK <= this.bytes.length) return;
    const larger = Buffer.alloc(2 * size + SLACK);
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }

  /** Replaces the content, and puts a zero byte after it. */
  load(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes);
    this.bytes[bytes.length] = 0;
  }

  /** The first `size` bytes, in a buffer of their own. */
  copy(size: number): Uint8Array<ArrayBuffer> {
    const copy = Buffer.allocUnsafeSlow(size);
    this.bytes.copy(copy, 0, 0, size);
    return copy;
  }
}

/** Copies four bytes at a time, so up to three more than asked; for a few bytes this beats a call to `copy`. */
export function copyBytes(from: DataView, start: number, length: number, to: DataView, at: number): void {
  for (let i = 0; i < length; i += 4) to.setInt32(at + i, from.getInt32(start + i, true), true);
}

/** The top bit of the first of four bytes that is below `limit`, which is at most 0x80; or 0 if none is. */
export function flagBelow(four: number, limit: number): number {
  const flags = (four - Math.imul(limit, 0x01010101)) & ~four & 0x80808080;
  return flags & -flags;
}

/** Which of the four has the flag, from 0. */
export const flaggedByte = (flag: number): number => (31 - Math.clz32(flag)) >> 3;

/** The offset of the next byte below `limit`. There must be one. */
export function nextBelow(text: DataView, start: number, limit: number): number {
  for (let i = start; ; i += 4) {
    const flag = flagBelow(text.getInt32(i, true), limit);
    if (flag !== 0) return i + flaggedByte(flag);
  }
}
