import type { Merge } from './codes.js';
import { Merger } from './merger.js';

/** Splits words into subwords as subword-nmt does. */
export class Segmenter {
  private readonly merger: Merger;

  constructor(merges: readonly Merge[]) {
    this.merger = new Merger(merges);
  }

  /** The pieces have no marks, and concatenate to the word. `skip` drops merges. */
  segment(word: string, skip?: () => boolean): readonly string[] {
    const bytes = Buffer.from(word);
    const ends = this.merger.split(bytes, 0, bytes.length, skip);
    const pieces: string[] = [];
    for (let at = 0; at < bytes.length; at = ends[at]) pieces.push(bytes.toString('utf8', at, ends[at]));
    return pieces;
  }
}
