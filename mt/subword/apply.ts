import type { Writable } from 'node:stream';
import { LF, SPACE } from '../io/blocks.js';
import type { Input } from '../io/lines.js';
import type { BlockMapper } from '../io/parallel-job.js';
import { mapLines } from '../io/parallel.js';
import { copyBytes } from '../text/byte-buffer.js';
import { Rewriter } from '../text/rewriter.js';
import type { Merge } from './codes.js';
import { Merger } from './merger.js';
import { wordEnd } from './words.js';

/** "@@ " as a little-endian word. */
const MARK = 0x204040;

/** Writes tokenised text in subwords, with `@@` after each piece that does not end its word. */
export function applyBpe(input: Input, output: string | Writable, merges: readonly Merge[]): Promise<void> {
  return mapLines(input, output, { module: 'mt/subword/apply', options: merges });
}

export function createBlockMapper(merges: readonly Merge[]): BlockMapper {
  const merger = new Merger(merges);
  const rewriter = new Rewriter((input, start, end, output, at) => {
    const ends = merger.split(input.bytes, start, end);
    for (let piece = 0; piece < end - start; piece = ends[piece]) {
      if (piece > 0) {
        output.view.setInt32(at, MARK, true);
        at += 3;
      }
      copyBytes(input.view, start + piece, ends[piece] - piece, output.view, at);
      at += ends[piece] - piece;
    }
    return at;
  });
  return (block) => {
    rewriter.load(block);
    return rewriter.output.copy(mapWords(rewriter, block.length));
  };
}

function mapWords(rewriter: Rewriter, size: number): number {
  const { bytes, view } = rewriter.input;
  const output = rewriter.output.bytes;
  let at = 0;
  for (let start = 0; start < size;) {
    let end = wordEnd(view, start);
    if (end > start) {
      at = rewriter.write(start, end, at);
      output[at++] = bytes[end++];
    } else if (bytes[end] === LF) {
      output[at++] = bytes[end++];
    } else {
      while (bytes[end] === SPACE) end++;
      // subword-nmt keeps the spaces at either end of a line, and only one between words.
      const kept = start === 0 || bytes[start - 1] === LF || bytes[end] === LF;
      if (kept) output.fill(SPACE, at, (at += end - start));
    }
    start = end;
  }
  return at;
}
