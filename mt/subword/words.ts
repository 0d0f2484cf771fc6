import { LF, SPACE } from '../io/blocks.js';

/** The offset of the next space or LF. As in subword-nmt, no other white space ends a word. */
export function wordEnd(text: DataView, start: number): number {
  for (let i = start; ;) {
    // Tests four bytes at once for one below 0x21; the lowest flag is always true.
    const word = text.getInt32(i, true);
    const flags = (word - 0x21212121) & ~word & 0x80808080;
    if (flags === 0) {
      i += 4;
      continue;
    }
    i += (31 - Math.clz32(flags & -flags)) >> 3;
    const byte = text.getUint8(i);
    if (byte === SPACE || byte === LF) return i;
    i++;
  }
}
