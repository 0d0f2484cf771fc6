import { codePointAt } from './tokenizers/scanner.js';
import type { Words } from './tokenizers/scanner.js';

/** Each line's words as ids, which are equal for equal words of any of the lines. */
export function wordIds({ text, bounds, lineEnds }: Words): Int32Array[] {
  const used = lineEnds[lineEnds.length - 1];
  const ids = new Int32Array(used / 2);
  // An open-addressing table, less than half full.
  const slots = new Int32Array(1 << (32 - Math.clz32(used)));
  const lines: Int32Array[] = [];
  for (let l = 0, b = 0; l < lineEnds.length; b = lineEnds[l++]) {
    numberWords(text, bounds, b, lineEnds[l], slots, ids);
    lines.push(ids.subarray(b >> 1, lineEnds[l] >> 1));
  }
  return lines;
}

/** A word's id is the place in `bounds` of the end of its first use, so it is never 0, which marks a free slot. */
function numberWords(
  text: Uint16Array,
  bounds: Int32Array,
  from: number,
  to: number,
  slots: Int32Array,
  ids: Int32Array,
): void {
  const mask = slots.length - 1;
  for (let b = from; b < to; b += 2) {
    const start = bounds[b];
    const end = bounds[b + 1];
    let hash = 0;
    for (let i = start; i < end; i++) hash = Math.imul(hash ^ text[i], 0x01000193);
    for (let slot = hash ^ (hash >> 15), i = start; i < end; slot++) {
      const id = (ids[b >> 1] = slots[slot & mask] ||= b + 1);
      const offset = bounds[id - 1] - start;
      i = start;
      if (bounds[id] === end + offset) while (i < end && text[i] === text[i + offset]) i++;
    }
  }
}

/** Each line's code points, without its white space. */
export function codePoints({ text, bounds, lineEnds }: Words): Int32Array[] {
  const points = new Int32Array(text.length);
  const lines: Int32Array[] = [];
  for (let l = 0, b = 0, size = 0; l < lineEnds.length; l++) {
    const first = size;
    for (; b < lineEnds[l]; b += 2) {
      for (let i = bounds[b]; i < bounds[b + 1]; i++) if ((points[size++] = codePointAt(text, i)) > 0xffff) i++;
    }
    lines.push(points.subarray(first, size));
  }
  return lines;
}
