import { LF, SPACE } from '../io/blocks.js';
import { nextBelow } from '../text/byte-buffer.js';

/** The offset of the next space or LF. As in subword-nmt, no other white space ends a word. */
export function wordEnd(text: DataView, start: number): number {
  for (let i = start; ; i++) {
    i = nextBelow(text, i, SPACE + 1);
    const byte = text.getUint8(i);
    if (byte === SPACE || byte === LF) return i;
  }
}
