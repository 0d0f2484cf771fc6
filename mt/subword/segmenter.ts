import type { Merge } from './codes.js';
import { Merger } from './merger.js';

/** A full cache starts afresh; the frequent words are back within a few lines. */
const CACHE_CHARACTERS = 2_000_000;

/** Splits words into subwords as subword-nmt does. */
export class Segmenter {
  private readonly merger: Merger;
  private readonly cache = new Map<string, readonly string[]>();
  private cachedCharacters = 0;

  constructor(merges: readonly Merge[]) {
    this.merger = new Merger(merges);
  }

  /** The pieces have no marks, and concatenate to the word. */
  segment(word: string): readonly string[] {
    return this.cache.get(word) ?? this.segmentNew(word);
  }

  private segmentNew(word: string): readonly string[] {
    const bytes = Buffer.from(word);
    const ends = this.merger.split(bytes, 0, bytes.length);
    const pieces: string[] = [];
    for (let at = 0; at < bytes.length; at = ends[at]) pieces.push(bytes.toString('utf8', at, ends[at]));

    this.cachedCharacters += word.length;
    if (this.cachedCharacters > CACHE_CHARACTERS) {
      this.cache.clear();
      this.cachedCharacters = word.length;
    }
    // The key is a copy, since `word` may be a slice that keeps a whole block of text alive.
    this.cache.set(bytes.toString(), pieces);
    return pieces;
  }
}
